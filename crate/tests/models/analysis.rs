use crate::support::*;
use hidden_bits::studies::*;

#[test]
fn comparisons_of_features_match_sums_done_by_hand() {
    let (a, b) = ([3.0, 4.0, 0.0, 0.0], [4.0, 3.0, -3.0, -4.0]);
    assert_eq!(cosines(&a, &b, 2).unwrap(), [0.96, -1.0, 0.0, 0.0]);
    assert_close(feature_distances(&a[..2], &b, 2, false).unwrap()[0], 0.04, 1e-6);
    assert_eq!(
        [false, true].map(|either_sign| feature_distances(&a, &b[2..], 2, either_sign).unwrap()[0]),
        [2.0, 0.0]
    );
    assert_eq!(overlap(&[1.0, 1.0, 0.0, 1.0], &[1.0, 0.0, 0.0, 1.0]).unwrap(), 0.5);
    assert_eq!(block_weights(&[1.0, -2.0, 7.0], &[0, 1, 0]).unwrap(), [5.0, 2.0]);
    assert!(
        cosines(&a, &b, 3).is_err()
            && overlap(&a, &b[..2]).is_err()
            && block_weights(&[f32::NAN], &[0]).is_err()
    );
}

#[test]
fn label_information_is_one_bit_for_a_copy_and_none_for_an_unrelated_bit() {
    let latents = [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0]].concat();
    let found = label_information(&latents, 3, &[0, 0, 2, 2]).unwrap();
    found
        .iter()
        .zip([1.0, 0.0, 1.5 - 0.75 * 3f64.log2()])
        .for_each(|(&found, wanted)| assert_close(found, wanted, 1e-9));
    assert_eq!(
        neighbour_agreement(&[0.0, 1.0, 2.0, 9.0], 1, &[0, 0, 1, 1]).unwrap(),
        (1.0 + 0.5 + 0.0 + 1.0) / 4.0
    );
}

#[test]
fn r_hat_and_effective_size_match_an_autoregression() {
    let mut value = 0.0;
    let mut chains: Vec<f64> = uniforms(80_000, -1.0, 1.0, 1)
        .into_iter()
        .map(|noise| {
            value = 0.8 * value + f64::from(noise);
            value
        })
        .collect();
    let mixed = convergence(&chains, 4).unwrap();
    assert_close(mixed.r_hat, 1.0, 0.002);
    assert_close(mixed.effective_samples / 80_000.0, (1.0 - 0.8) / (1.0 + 0.8), 0.012);
    // Moving half the chains by 2 adds 8/7 between the eight halves to a variance of 1/3 ÷ (1 − 0.8²).
    chains[..40_000].iter_mut().for_each(|value| *value += 2.0);
    let apart = convergence(&chains, 4).unwrap();
    assert_close(apart.r_hat, (1.0 + 8.0 / 7.0 * 3.0 * 0.36f64).sqrt(), 0.03);
    assert!(apart.effective_samples < 20.0);
    assert_eq!(convergence(&[0.1; 12], 2).unwrap().r_hat, 1.0);
}

#[test]
fn pca_finds_planted_axes() {
    let (along, across) = (uniforms(2000, -3.0, 3.0, 1), uniforms(2000, -1.0, 1.0, 2));
    let points: Vec<f32> = along
        .iter()
        .zip(&across)
        .flat_map(|(a, b)| [0.6 * a + 0.8 * b + 5.0, 7.0, 0.8 * a - 0.6 * b])
        .collect();
    let found = pca(&points, 3, 2).unwrap();
    assert_close(found.explained[0], 0.9, 0.01);
    for (component, planted) in [along, across].iter().enumerate() {
        assert!(
            cosine(&found.scores.iter().skip(component).step_by(2).copied().collect::<Vec<_>>(), planted)
                > 0.998
        );
    }
    assert_eq!(pca(&[2.0, 2.0], 1, 2).unwrap().scores, [0.0; 4]);
}

#[test]
fn tsne_separates_clusters_that_two_principal_components_cannot() {
    let labels: Vec<u32> = (0..300).map(|row| row % 15).collect();
    let noise = uniforms(300 * 15, -0.2, 0.2, 1);
    let points: Vec<f32> =
        (0..300 * 15).map(|i| noise[i] + f32::from(labels[i / 15] as usize == i % 15)).collect();
    let mut tsne = Tsne::new(&points, 15, TsneSettings::default()).unwrap();
    while !tsne.step() {}
    assert!(neighbour_agreement(tsne.map(), 2, &labels).unwrap() > 0.99);
    assert!(neighbour_agreement(&pca(&points, 15, 2).unwrap().scores, 2, &labels).unwrap() < 0.7);

    let mut identical = Tsne::new(&[0.0; 5], 1, TsneSettings::default()).unwrap();
    while !identical.step() {}
    assert!(identical.map().iter().all(|x| x.is_finite()));
}

#[test]
fn logistic_pca_climbs_to_where_finite_differences_find_no_slope() {
    let data = random_data(14, 9, false, 0.2, 1);
    let mut model =
        LogisticPca::new(&data, LogisticPcaSettings::default().tolerance(0.0).rounds(2000).ridge(0.5))
            .unwrap();
    let mut before = model.objective();
    while !model.step() {
        assert!(model.objective() >= std::mem::replace(&mut before, model.objective()) - 1e-6);
    }
    let objective = |all: &[f64]| {
        let (scores, loadings) = all.split_at(28);
        let cell = |(i, x): (usize, f32)| {
            let field = loadings[i % 9]
                + (0..2).map(|k| scores[i / 9 * 2 + k] * loadings[9 * (k + 1) + i % 9]).sum::<f64>();
            sigmoid(f64::from(2.0 * x - 1.0) * field).ln()
        };
        data.values().into_iter().enumerate().filter(|(_, x)| !x.is_nan()).map(cell).sum::<f64>()
            - 0.25 * all.iter().map(|x| x * x).sum::<f64>()
    };
    let all: Vec<f64> = [model.scores(), model.loadings()].concat().into_iter().map(f64::from).collect();
    assert_close(model.objective(), objective(&all) / 14.0, 1e-5);
    assert!(all[..28].iter().any(|score| score.abs() > 0.5));
    for index in 0..all.len() {
        let mut moved = all.clone();
        moved[index] += 1e-6;
        assert_close((objective(&moved) - objective(&all)) / 1e-6, 0.0, 0.01);
    }
}

#[test]
fn held_out_cells_complete_the_kept_ones_and_are_scored_alone() {
    let data = random_data(50, 20, false, 0.1, 1);
    let (kept, held_out) = data.split_cells(0.3, 1).unwrap();
    let merged: Vec<f32> = kept.values().into_iter().zip(held_out.values()).map(|(a, b)| a.max(b)).collect();
    assert_eq!(format!("{merged:?}"), format!("{:?}", data.values()));
    assert_eq!(kept.missing_cells() + held_out.missing_cells(), 1000 + data.missing_cells());
    let guess: Vec<f32> = held_out.values().iter().map(|x| 0.25 + x / 2.0).collect();
    assert_close(held_out.log_score(&guess).unwrap(), 0.75f64.ln(), 1e-9);
}
