//! The full conditionals, straight from the equations.

use super::codes::{Codes, Column};
use super::conditionals::Conditionals;
use super::equations::{self, State, Theta};
use super::visible::{Lines, Visible};

/// Slow and plain.
pub struct Textbook;

impl Conditionals for Textbook {
    fn of_latents(codes: &Codes, lambda: f64, by_row: &Lines) -> impl FnMut(usize, u64, usize) -> f64 {
        let theta = theta(codes, lambda);
        move |n, z, l| equations::latent_log_odds(l, &by_row.cells(n), z.into(), &theta)
    }

    fn of_entries<'a>(
        codes: &Codes,
        lambda: f64,
        latents: &[u64],
        visible: &'a Visible,
    ) -> impl FnMut(usize, Column, usize) -> [f64; 3] + use<'a> {
        let (mut theta, z) = (theta(codes, lambda), states(latents));
        move |d, entries, l| {
            theta.u.iter_mut().enumerate().for_each(|(code, u)| u[d] = entries.get(code));
            let column = visible.by_column.cells(d);
            [-1, 0, 1].map(|value| equations::entry_log_weight((l, d), value, &column, &z, &theta))
        }
    }
}

/// A layer's parameters, in the type of the equations.
pub fn theta(codes: &Codes, lambda: f64) -> Theta {
    let code = |l: usize| codes.columns.iter().map(|column| column.get(l)).collect();
    Theta { kind: codes.kind, u: (0..codes.count).map(code).collect(), lambda }
}

/// Each row's latent bits, in the type of the equations.
pub fn states(latents: &[u64]) -> Vec<State> {
    latents.iter().map(|&z| z.into()).collect()
}
