//! The slides' fixed-point equations, which ignore explaining away: each bit follows the sign of
//! its own votes. Here x̃ and ũ are ±1, or 0 for a missing cell or an abstaining entry.

use crate::hamming::codes::{Codes, by_code};
use crate::hamming::layer::Layer;
use crate::hamming::settings::Kind;
use crate::hamming::visible::{Lines, Visible};
use crate::numerics::bits::overlap;
use crate::numerics::pacing;

/// Σ x̃ over a line's cells within `mask`.
fn votes(lines: &Lines, line: usize, mask: &[u64]) -> i32 {
    2 * overlap(mask, lines.ones.row(line)) as i32 - lines.observed_in(line, mask) as i32
}

/// The same codes with entries ũ, to be added up.
fn spins(codes: &Codes) -> Codes {
    let mut spins = Codes { kind: Kind::Sparse, ..codes.clone() };
    if codes.kind == Kind::Minimal {
        spins
            .columns
            .iter_mut()
            .for_each(|column| column.minus = !column.plus & (u64::MAX >> (64 - codes.count)));
    }
    spins
}

/// z = 1 where Σ x̃ ũ, plus the same sum from the layer above, is positive.
pub async fn update_latents(layer: &mut Layer, visible: &Visible, above: Option<&Layer>) {
    let own = spins(&layer.codes);
    let (plus, minus) = (own.plus(), own.minus());
    let above = above.map(|above| (spins(&above.codes), &above.latents));
    pacing::for_each(0..visible.rows(), own.count * (visible.columns() / 8 + 20), |row| {
        let is_on = |&code: &usize| {
            let from_above = above.as_ref().map_or(0, |(codes, latents)| codes.field(latents[row], code));
            votes(&visible.by_row, row, plus.row(code)) - votes(&visible.by_row, row, minus.row(code))
                + from_above
                > 0
        };
        layer.latents[row] = (0..own.count).filter(is_on).map(|code| 1 << code).sum();
    })
    .await
}

/// u = 1 where Σ x̃ z is positive. A sparse code abstains on a tie.
pub async fn update_codes(layer: &mut Layer, visible: &Visible) {
    let (users, kind) = (by_code(layer.latents.iter().copied(), layer.codes.count), layer.codes.kind);
    pacing::for_each(0..visible.columns(), layer.codes.count * (visible.rows() / 16 + 20), |column| {
        let entries = &mut layer.codes.columns[column];
        for code in 0..layer.codes.count {
            let sign = votes(&visible.by_column, column, users.row(code)).signum() as i8;
            entries.set(code, if sign > 0 || kind == Kind::Sparse { sign } else { kind.values()[0] });
        }
    })
    .await
}
