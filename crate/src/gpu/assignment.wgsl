// The costs of one block of an assignment: `count` rows of the order, from `index`. Twin: hfm/at_once.rs.

// After the projections of every row come, if cells are missing, each state's softplus by column,
// and then the costs.
fn block_at(line: u32, place: u32) -> u32 {
    return at(PROJECTIONS + 1u + job.features, 0u) + line * job.count + place;
}

// y is the column.
@compute @workgroup_size(64)
fn block_normalisers(@builtin(global_invocation_id) id: vec3u) {
    if id.x < job.count {
        work[block_at(id.y, id.x)] = softplus(field_of(given[order[job.index + id.x]], id.y));
    }
}

// What the state held at place x costs the row at place y. The costs start on line `size`.
@compute @workgroup_size(64)
fn block_costs(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.count {
        return;
    }
    let row = order[job.index + id.y];
    let state = given[order[job.index + id.x]];
    var cost = 0.0;
    for (var word = 0u; 32u * word < job.features; word++) {
        for (var rest = state[word]; rest != 0u; rest &= rest - 1u) {
            cost -= gain(row, 32u * word + firstTrailingBit(rest));
        }
    }
    for (var word = 0u; word < job.missing_stride; word++) {
        for (var rest = missing[row * job.missing_stride + word]; rest != 0u; rest &= rest - 1u) {
            cost -= work[block_at(32u * word + firstTrailingBit(rest), id.x)];
        }
    }
    work[block_at(job.size + id.y, id.x)] = cost;
}
