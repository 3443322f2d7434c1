// The costs of one block of an assignment. The CPU's version is hfm/fast/at_once.rs.

// After the projections of every row come, if cells are missing, each state's softplus by column,
// and then the costs.
fn block_at(line: u32, place: u32) -> u32 {
    return at(PROJECTIONS + 1u + job.features, 0u) + line * job.place_count + place;
}

// id.y is the column.
@compute @workgroup_size(64)
fn block_normalisers(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if id.x < job.place_count {
        work[block_at(id.y, id.x)] = softplus(field_of(given[order[job.first_place + id.x]], id.y));
    }
}

// What the state of the row at place id.x would cost the row at place id.y.
@compute @workgroup_size(64)
fn block_costs(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if id.x >= job.place_count {
        return;
    }
    let row = order[job.first_place + id.y];
    let state = given[order[job.first_place + id.x]];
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
    work[block_at(job.columns + id.y, id.x)] = cost;
}
