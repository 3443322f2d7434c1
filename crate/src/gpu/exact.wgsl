// The exact E-step and marginal likelihood. Each entry point has a twin in hfm/exact.rs.

struct Job {
    rows: u32,
    columns: u32,
    features: u32,
    // The words in a row of `cells`, which holds packed bits unless `fractional` is 1.
    stride: u32,
    fractional: u32,
    with_mass: u32,
    first_state: u32,
    states: u32,
    g: f32,
    log_z: f32,
}

// The best state so far, and the sum of exp(score - best) over the states seen.
struct Tally {
    state: u32,
    best: f32,
    mass: f32,
    // The row's x . a, which `best` leaves out.
    offset: f32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> cells: array<u32>;
// The bias, then the weights of each feature.
@group(0) @binding(2) var<storage, read> terms: array<f32>;
@group(0) @binding(3) var<storage, read_write> projections: array<f32>;
@group(0) @binding(4) var<storage, read_write> costs: array<f32>;
@group(0) @binding(5) var<storage, read_write> tallies: array<Tally>;

// WGSL has no infinity.
const IMPOSSIBLE = -1e30;
const NEGLIGIBLE = 30.0;

@compute @workgroup_size(64)
fn project(@builtin(global_invocation_id) id: vec3u) {
    let row = id.x;
    let term = id.y;
    if row >= job.rows {
        return;
    }
    var sum = 0.0;
    for (var index = 0u; index < job.stride; index++) {
        var word = cells[row * job.stride + index];
        if job.fractional == 1u {
            sum += bitcast<f32>(word) * terms[term * job.columns + index];
            continue;
        }
        while word != 0u {
            sum += terms[term * job.columns + 32u * index + firstTrailingBit(word)];
            word &= word - 1u;
        }
    }
    projections[term * job.rows + row] = sum;
}

@compute @workgroup_size(64)
fn state_costs(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.states {
        return;
    }
    let state = job.first_state + id.x;
    var cost = -job.g * f32(firstLeadingBit(state | 1u)) - job.log_z;
    for (var column = 0u; column < job.columns; column++) {
        var field = terms[column];
        for (var rest = state; rest != 0u; rest &= rest - 1u) {
            field += terms[(firstTrailingBit(rest) + 1u) * job.columns + column];
        }
        cost -= max(field, 0.0) + log(1.0 + exp(-abs(field)));
    }
    costs[id.x] = cost;
}

fn gain(row: u32, feature: u32) -> f32 {
    return select(0.0, projections[(min(feature, job.features - 1u) + 1u) * job.rows + row], feature < job.features);
}

@compute @workgroup_size(64)
fn scan_states(@builtin(global_invocation_id) id: vec3u) {
    let row = id.x;
    if row >= job.rows {
        return;
    }
    var tally = tallies[row];
    if job.first_state == 0u {
        tally = Tally(0u, IMPOSSIBLE, 0.0, projections[row]);
    }
    let lowest = vec4f(gain(row, 0u), gain(row, 1u), gain(row, 2u), gain(row, 3u));
    for (var run = 0u; run < job.states; run += 16u) {
        var between = 0.0;
        for (var rest = job.first_state + run; rest != 0u; rest &= rest - 1u) {
            between += gain(row, firstTrailingBit(rest));
        }
        for (var within = 0u; within < min(16u, job.states); within++) {
            let bits = vec4f((vec4u(within) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u));
            let score = costs[run + within] + dot(bits, lowest) + between;
            if score > tally.best {
                tally.mass = tally.mass * exp(max(tally.best - score, -NEGLIGIBLE)) + 1.0;
                tally.best = score;
                tally.state = job.first_state + run + within;
            } else if job.with_mass == 1u && score > tally.best - NEGLIGIBLE {
                tally.mass += exp(score - tally.best);
            }
        }
    }
    tallies[row] = tally;
}
