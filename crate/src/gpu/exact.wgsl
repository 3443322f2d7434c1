// The exact E-step and marginal likelihood, for some of the states. The CPU's version, which gives
// the reasons, is hfm/fast/exact.rs.

// After the projections come c(s) and then, if cells are missing, each column's softplus.
fn cost_at(line: u32, state: u32) -> u32 {
    return at(PROJECTIONS + 1u + job.features, 0u) + line * job.state_count + state;
}

@compute @workgroup_size(64)
fn state_costs(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if id.x >= job.state_count {
        return;
    }
    let state = vec4u(job.first_state + id.x, 0u, 0u, 0u);
    var cost = log_prior(state);
    for (var column = 0u; column < job.columns; column++) {
        let normaliser = softplus(field_of(state, column));
        cost -= normaliser;
        if job.missing_stride > 0u {
            work[cost_at(1u + column, id.x)] = normaliser;
        }
    }
    work[cost_at(0u, id.x)] = cost;
}

fn low_gain(row: u32, feature: u32) -> f32 {
    return select(0.0, gain(row, min(feature, job.features - 1u)), feature < job.features);
}

// Adds the job's states to one row's best state and its sum of probabilities.
@compute @workgroup_size(64)
fn scan_states(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows {
        return;
    }
    var best_state = states[at(BEST_STATE, row)].x;
    var best = select(work[at(BEST, row)], IMPOSSIBLE, job.first_state == 0u);
    var mass = select(work[at(MASS, row)], 0.0, job.first_state == 0u);
    let lowest = vec4f(low_gain(row, 0u), low_gain(row, 1u), low_gain(row, 2u), low_gain(row, 3u));
    for (var run = 0u; run < job.state_count; run += 16u) {
        var between = work[at(PROJECTIONS, row)];
        for (var rest = job.first_state + run; rest != 0u; rest &= rest - 1u) {
            between += gain(row, firstTrailingBit(rest));
        }
        for (var within = 0u; within < min(16u, job.state_count); within++) {
            let bits = vec4f((vec4u(within) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u));
            var score = work[cost_at(0u, run + within)] + dot(bits, lowest) + between;
            for (var word = 0u; word < job.missing_stride; word++) {
                for (var rest = missing[(job.first_row + row) * job.missing_stride + word]; rest != 0u; rest &= rest - 1u) {
                    score += work[cost_at(1u + 32u * word + firstTrailingBit(rest), run + within)];
                }
            }
            if score > best {
                mass = mass * exp(max(best - score, -NEGLIGIBLE)) + 1.0;
                best = score;
                best_state = job.first_state + run + within;
            } else if job.with_marginal == 1u && score > best - NEGLIGIBLE {
                mass += exp(score - best);
            }
        }
    }
    states[at(BEST_STATE, row)] = vec4u(best_state, 0u, 0u, 0u);
    work[at(BEST, row)] = best;
    work[at(MASS, row)] = mass;
}
