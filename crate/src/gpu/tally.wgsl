// A Hamming Machine's likelihood, as whole numbers. The CPU's version is hamming/fast/tally.rs.

// `given` holds each row's latents, and then each column's plus and minus. For each field from -64
// to 64, this counts the cells and then the ones.
@compute @workgroup_size(64)
fn tally(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if id.x >= job.rows {
        return;
    }
    let row = job.first_row + id.x;
    let latents = given[row].xyxy;
    var by_field: array<u32, 129>;
    for (var column = 0u; column < job.columns; column++) {
        let votes = vec4i(countOneBits(given[job.rows + column] & latents));
        let field = select(votes.x + votes.y - votes.z - votes.w, select(-1, 1, votes.x + votes.y > 0), job.minimal == 1u);
        by_field[field + 64] += select(1u + (u32(cell(row, column)) << 16u), 0u, is_missing(row, column));
    }
    for (var field = 0u; field < 129u; field++) {
        if by_field[field] != 0u {
            atomicAdd(&counts[2u * field], by_field[field] & 0xffffu);
            atomicAdd(&counts[2u * field + 1u], by_field[field] >> 16u);
        }
    }
}
