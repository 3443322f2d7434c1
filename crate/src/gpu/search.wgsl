// Scoring, climbing and searching where there are too many states to try. The CPU's versions, which
// give the reasons, are model/parameters.rs, hfm/fast/climb.rs and hfm/fast/search.rs.

// After the projections come these tables.
fn field_at(column: u32, row: u32) -> u32 {
    return at(PROJECTIONS + 1u + job.features + column, row);
}

fn slope_at(feature: u32, row: u32) -> u32 {
    return field_at(job.columns + feature, row);
}

fn centre_at(feature: u32, row: u32) -> u32 {
    return slope_at(job.features + feature, row);
}

fn factor_at(i: u32, k: u32, row: u32) -> u32 {
    return centre_at(job.features + triangle_row(i) + k, row);
}

fn beam_cost_at(place: u32, row: u32) -> u32 {
    return factor_at(job.features, place, row);
}

fn beam_at(place: u32, row: u32) -> u32 {
    return at(TRIED + 1u + place, row);
}

// The values of `job.source`.
const FROM_NOTHING = 0u;
const FROM_GIVEN = 1u;
const FROM_BEST = 2u;
const FROM_BEAM = 3u;

// Chooses the state to try next. The empty state and the given one also start the row's scores afresh.
@compute @workgroup_size(64)
fn take(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows {
        return;
    }
    var state = vec4u(0u);
    switch job.source {
        case FROM_GIVEN: { state = given[job.first_row + row]; }
        case FROM_BEST: { state = states[at(BEST_STATE, row)]; }
        case FROM_BEAM: { state = states[beam_at(job.beam_place, row)]; }
        default: {}
    }
    states[at(TRIED, row)] = state;
    work[at(SETTLED, row)] = 0.0;
    if job.source == FROM_NOTHING || job.source == FROM_GIVEN {
        work[at(BEST, row)] = IMPOSSIBLE;
        work[at(MASS, row)] = 0.0;
    }
}

// id.y is the column.
@compute @workgroup_size(64)
fn fields(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if id.x < job.rows && work[at(SETTLED, id.x)] == 0.0 {
        work[field_at(id.y, id.x)] = select(field_of(states[at(TRIED, id.x)], id.y), ALWAYS_OFF, is_missing(job.first_row + id.x, id.y));
    }
}

// Scores the tried state, and adds it to the row's sum unless it is the best state, which is there already.
@compute @workgroup_size(64)
fn log_likelihood(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows {
        return;
    }
    let state = states[at(TRIED, row)];
    var score = job.prior_weight * log_prior(state);
    for (var column = 0u; column < job.columns; column++) {
        let field = work[field_at(column, row)];
        score += cell(job.first_row + row, column) * field - softplus(field);
    }
    let best = work[at(BEST, row)];
    let mass = work[at(MASS, row)];
    if mass > 0.0 && all(state == states[at(BEST_STATE, row)]) {
        return;
    }
    let share = exp(-min(abs(score - best), NEGLIGIBLE));
    work[at(MASS, row)] = select(mass + share, mass * share + 1.0, score > best);
    if score > best {
        work[at(BEST, row)] = score;
        states[at(BEST_STATE, row)] = state;
    }
}

// What flipping feature id.y adds to log p(x, s).
@compute @workgroup_size(64)
fn flip_gain(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows || work[at(SETTLED, row)] != 0.0 {
        return;
    }
    let state = states[at(TRIED, row)];
    let sign = select(1.0, -1.0, has(state, id.y));
    var sum = sign * gain(row, id.y) + log_prior(state ^ only(id.y)) - log_prior(state);
    for (var column = 0u; column < job.columns; column++) {
        let field = work[field_at(column, row)];
        sum += softplus(field) - softplus(field + sign * weight(id.y, column));
    }
    work[slope_at(id.y, row)] = sum;
}

@compute @workgroup_size(64)
fn climb(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows || work[at(SETTLED, row)] != 0.0 {
        return;
    }
    var best = 1e-4;
    var flip = vec4u(0u);
    for (var feature = 0u; feature < job.features; feature++) {
        if work[slope_at(feature, row)] > best {
            best = work[slope_at(feature, row)];
            flip = only(feature);
        }
    }
    states[at(TRIED, row)] ^= flip;
    work[at(SETTLED, row)] = f32(all(flip == vec4u(0u)));
}

// The slope along a feature, and the curvature between it and another.
fn derivatives(row: u32, feature: u32, other: u32) -> vec2f {
    var sums = vec2f(gain(row, feature), 0.0);
    for (var column = 0u; column < job.columns; column++) {
        let chance = sigmoid(work[field_at(column, row)]);
        sums += chance * weight(feature, column) * vec2f(-1.0, (1.0 - chance) * weight(other, column));
    }
    return sums;
}

// One Newton step along `job.feature`.
@compute @workgroup_size(64)
fn relax(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows {
        return;
    }
    let old = select(work[centre_at(job.feature, row)], 0.0, job.relaxation_pass == 0u);
    let sums = derivatives(row, job.feature, job.feature);
    let step = sums.x / (sums.y + 1e-6);
    let centre = clamp(old + select(clamp(step, -0.5, 0.5), 0.0, abs(step) < 0.02), 0.0, 1.0);
    work[centre_at(job.feature, row)] = centre;
    for (var column = 0u; column < job.columns && centre != old; column++) {
        work[field_at(column, row)] += (centre - old) * weight(job.feature, column);
    }
}

fn stiffness(slope: f32) -> f32 {
    return 1.0 + 2.0 * abs(slope);
}

// id.y is the place in the triangle.
@compute @workgroup_size(64)
fn curvature(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if id.x >= job.rows {
        return;
    }
    let pair = triangle_place(id.y);
    var sums = derivatives(id.x, pair.x, pair.y);
    if pair.x == pair.y {
        work[slope_at(pair.x, id.x)] = sums.x;
        sums.y += stiffness(sums.x);
    }
    work[factor_at(pair.x, pair.y, id.x)] = sums.y;
}

// Tries `job.feature` on and off in each state of the beam, and keeps the best `beam_width` of the results.
@compute @workgroup_size(64)
fn shortlist(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    let i = job.feature;
    if row >= job.rows {
        return;
    }
    if i + 1u == job.features {
        states[beam_at(0u, row)] = vec4u(0u);
        work[beam_cost_at(0u, row)] = 0.0;
    }
    let slope = work[slope_at(i, row)];
    let linear = slope + stiffness(slope) * (0.5 - work[centre_at(i, row)]);
    for (var place = 0u; place < job.beam_count; place++) {
        let state = states[beam_at(place, row)];
        let cost = work[beam_cost_at(place, row)];
        var off = 0.0;
        for (var k = i; k < job.features; k++) {
            off += work[factor_at(k, i, row)] * (f32(has(state, k)) - work[centre_at(k, row)]);
        }
        let on = off + work[factor_at(i, i, row)];
        let level_cost = select(0.0, job.g * f32(i), all(state == vec4u(0u)));
        work[beam_cost_at(place, row)] = cost + off * off / 2.0;
        work[beam_cost_at(job.beam_count + place, row)] = cost + on * on / 2.0 - linear + level_cost;
        states[beam_at(job.beam_count + place, row)] = state | only(i);
    }
    // Each state past the end takes the place of the worst within, if it is better.
    for (var place = job.beam_width; place < 2u * job.beam_count; place++) {
        var worst = 0u;
        for (var other = 1u; other < job.beam_width; other++) {
            worst = select(worst, other, work[beam_cost_at(other, row)] > work[beam_cost_at(worst, row)]);
        }
        if work[beam_cost_at(place, row)] < work[beam_cost_at(worst, row)] {
            work[beam_cost_at(worst, row)] = work[beam_cost_at(place, row)];
            states[beam_at(worst, row)] = states[beam_at(place, row)];
        }
    }
}
