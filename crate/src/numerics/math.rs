//! Scalar functions. They go through `libm`, so that a run is the same on every platform.

pub use libm::{exp, log};

/// σ(x) = 1 / (1 + e⁻ˣ)
pub fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + exp(-x))
}

/// log(p / (1 − p)), the inverse of σ.
pub fn logit(p: f64) -> f64 {
    log(p) - libm::log1p(-p)
}

/// log(1 + eˣ)
pub fn softplus(x: f64) -> f64 {
    x.max(0.0) + libm::log1p(exp(-x.abs()))
}

/// log Σ exp(term). The largest term is taken out first, so that nothing overflows.
pub fn log_sum_exp(terms: impl Iterator<Item = f64> + Clone) -> f64 {
    let peak = terms.clone().fold(f64::NEG_INFINITY, f64::max);
    peak + log(terms.map(|term| exp(term - peak)).sum())
}

/// −Σ p log₂ p
pub fn entropy_in_bits(probabilities: impl IntoIterator<Item = f64>) -> f64 {
    probabilities.into_iter().filter(|&p| p > 0.0).fold(0.0, |entropy, p| entropy - p * libm::log2(p))
}

/// Turns log weights into probabilities, in place.
pub fn softmax(weights: &mut [f64]) {
    let peak = weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    weights.iter_mut().for_each(|weight| *weight = exp(*weight - peak));
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
}

/// Narrows down the one point of an interval at which `is_too_low` turns from true to false.
pub fn bisect((mut low, mut high): (f64, f64), is_too_low: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..20 {
        let middle = (low + high) / 2.0;
        if is_too_low(middle) { low = middle } else { high = middle }
    }
    (low + high) / 2.0
}

/// The first of the items with the highest score.
pub fn argmax<T: Copy>(items: impl IntoIterator<Item = T>, score: impl Fn(T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (item, score(item)));
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(item, _)| item)
}
