//! The uniforms of one dispatch.

use bytemuck::{Pod, Zeroable};
use std::ops::Range;

/// The `Job` of `common.wgsl`, which says what each field means. The two must match field for field.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Job {
    pub rows: u32,
    pub first_row: u32,
    pub columns: u32,
    pub features: u32,
    pub stride: u32,
    pub fractional: u32,
    pub missing_stride: u32,
    pub g: f32,
    pub log_z: f32,
    pub first_state: u32,
    pub state_count: u32,
    pub with_marginal: u32,
    pub source: u32,
    pub beam_place: u32,
    pub prior_weight: f32,
    pub feature: u32,
    pub relaxation_pass: u32,
    pub beam_count: u32,
    pub beam_width: u32,
    pub factor_row: u32,
    pub factor_line: u32,
    pub diagonal: f32,
    pub summed_rows: u32,
    pub ridge: f32,
    pub min_gain: f32,
    pub first_place: u32,
    pub place_count: u32,
    pub batch_size: u32,
    pub rate: f32,
    pub shrinkage: f32,
    pub minimal: u32,
    pub first_x: u32,
    pub first_y: u32,
}

impl Job {
    /// About how many turns of its loops one invocation of a shader takes, at most.
    pub fn steps(&self, shader: &str) -> u64 {
        let [columns, terms, beam] = [self.columns, self.features + 1, self.beam_width].map(u64::from);
        let if_missing = if self.missing_stride > 0 { columns } else { 0 };
        match shader {
            "take" | "fields" | "residual" | "block_normalisers" => terms,
            "block_costs" => terms + if_missing,
            "state_costs" => terms * columns,
            "scan_states" => u64::from(self.state_count) * (4 + if_missing),
            "factorise" | "newton" => terms * terms,
            "shortlist" => 2 * beam * (terms + 2 * beam),
            "moments" => self.summed_rows.into(),
            "epoch" => u64::from(self.place_count) * terms.div_ceil(32),
            _ => columns + terms,
        }
    }

    /// The same job, on some of the data's rows.
    pub fn on(self, rows: Range<usize>) -> Self {
        Self { first_row: rows.start as u32, rows: rows.len() as u32, ..self }
    }

    /// The same job, on a stretch of the rows' random order.
    pub fn at_places(self, places: Range<usize>) -> Self {
        Self { first_place: places.start as u32, place_count: places.len() as u32, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shaders_declare_the_same_fields() {
        let shader =
            include_str!("common.wgsl").split_once("struct Job {").unwrap().1.split_once('}').unwrap().0;
        let declared: Vec<&str> =
            shader.lines().map(str::trim).filter(|line| line.ends_with("32,")).collect();
        let own = format!("{:#?}", Job::zeroed()).replace("0.0,", "f32,").replace("0,", "u32,");
        assert_eq!(
            own.lines().map(str::trim).filter(|line| line.ends_with(',')).collect::<Vec<_>>(),
            declared
        );
    }
}
