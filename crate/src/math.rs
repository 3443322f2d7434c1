//! Scalar functions. They go through `libm`, so that a run is the same on every platform.

pub use libm::{exp, log};

pub fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + exp(-x))
}

pub fn logit(p: f64) -> f64 {
    log(p) - libm::log1p(-p)
}

/// log(1 + eˣ)
pub fn softplus(x: f64) -> f64 {
    x.max(0.0) + libm::log1p(exp(-x.abs()))
}

pub fn log_sum_exp(terms: impl Iterator<Item = f64> + Clone) -> f64 {
    let peak = terms.clone().fold(f64::NEG_INFINITY, f64::max);
    peak + log(terms.map(|term| exp(term - peak)).sum())
}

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

/// Where a row starts in a lower triangle that is stored row by row.
#[inline]
pub fn triangle_row(row: usize) -> usize {
    row * (row + 1) / 2
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Replaces the lower triangle of a symmetric matrix by L, where L Lᵀ is the matrix. Returns
/// false, leaving it undefined, if the matrix is not positive definite.
pub fn cholesky(matrix: &mut [f64], size: usize) -> bool {
    for i in 0..size {
        let (above, row) = matrix.split_at_mut(triangle_row(i));
        for k in 0..i {
            let other = &above[triangle_row(k)..][..=k];
            row[k] = (row[k] - dot(&row[..k], other)) / other[k];
        }
        let pivot = row[i] - dot(&row[..i], row);
        if pivot.is_nan() || pivot <= 0.0 {
            return false;
        }
        row[i] = pivot.sqrt();
    }
    true
}

/// Solves `matrix · x = vector` in place, with `matrix` and the result as in [`cholesky`].
pub fn solve_positive_definite(matrix: &mut [f64], vector: &mut [f64]) -> bool {
    if !cholesky(matrix, vector.len()) {
        return false;
    }
    for i in 0..vector.len() {
        let row = &matrix[triangle_row(i)..][..=i];
        vector[i] = (vector[i] - dot(&row[..i], vector)) / row[i];
    }
    for i in (0..vector.len()).rev() {
        let row = &matrix[triangle_row(i)..][..=i];
        vector[i] /= row[i];
        for k in 0..i {
            vector[k] -= row[k] * vector[i];
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solves_a_known_system() {
        let mut vector = [4.0 - 4.0 + 3.0, 2.0 - 10.0 + 9.0, 1.0 - 6.0 + 18.0];
        assert!(solve_positive_definite(&mut [4.0, 2.0, 5.0, 1.0, 3.0, 6.0], &mut vector));
        for (found, wanted) in vector.iter().zip([1.0, -2.0, 3.0]) {
            assert!((found - wanted).abs() < 1e-12);
        }
    }

    #[test]
    fn refuses_an_indefinite_matrix() {
        assert!(!solve_positive_definite(&mut [1.0, 2.0, 1.0], &mut [1.0, 1.0]));
    }
}
