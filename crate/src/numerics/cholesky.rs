//! Solving symmetric, positive definite systems by the Cholesky factorisation.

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
