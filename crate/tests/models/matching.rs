//! New rows whose columns are not the model's.

use crate::support::*;
use hidden_bits::data::{Header, Items, Question, Scale};
use hidden_bits::rbm::Rbm;
use hidden_bits::{AnyModel, Dataset, ModelName};

const NAN: f32 = f32::NAN;

fn table(names: &str, values: &[f32], change: impl FnOnce(&mut Header)) -> Dataset {
    let mut header = Header::default();
    header.names = names.split(',').map(String::from).collect();
    change(&mut header);
    let columns = header.names.len();
    Dataset::from_values(values, values.len() / columns, columns).unwrap().with_header(header).unwrap()
}

/// The matched cells, or the refusal.
fn matched(new: &Dataset, own: &Dataset) -> String {
    new.matched_to(own).map_or_else(|error| error.to_string(), |rows| format!("{:?}", rows.values()))
}

#[test]
fn every_model_matches_columns_by_name_and_answers_in_the_new_order() {
    let values = random_data(30, 3, false, 0.2, 1).values();
    let rotated =
        |values: &[f32]| -> Vec<f32> { values.chunks(3).flat_map(|x| [x[1], x[2], x[0]]).collect() };
    let (own, new) = (table("a,b,c", &values, |_| {}), table("b,c,a", &rotated(&values), |_| {}));
    for name in [ModelName::Mixture, ModelName::Hfm, ModelName::Hamming, ModelName::Rbm] {
        let mut model = AnyModel::new(name, &own, &[]).unwrap();
        (0..12).for_each(|_| _ = model.step());
        assert_eq!(model.infer_means(&new), model.infer_means(&own));
        assert_eq!(model.restore(&new).unwrap(), rotated(&model.restore(&own).unwrap()));
        let scores = |rows| model.clone().assess(Some(rows), &Default::default()).unwrap().fit().unwrap();
        assert_eq!(scores(&new), scores(&own));
    }
    let machine = Rbm::new(&own, Default::default()).unwrap();
    let [from_own, from_new] = [&own, &new].map(|rows| machine.gibbs(rows, 2, 1).unwrap().data.values());
    assert_eq!((from_new, machine.likelihood(&new)), (rotated(&from_own), machine.likelihood(&own)));
}

#[test]
fn other_columns_are_refused_by_name_and_unnamed_ones_go_by_position() {
    let own = table("a,b", &[1.0, 0.0], |_| {});
    let other = table("b,z,a", &[1.0, 0.0, 0.0], |_| {});
    assert!(matched(&other, &own).starts_with("The model has no column for \"z\"."));
    assert_eq!(matched(&other.without_columns(&["z"]).unwrap(), &own), "[0.0, 1.0]");
    assert!(matched(&table("b", &[1.0], |_| {}), &own).starts_with("These rows lack the model's \"a\"."));
    assert!(matched(&table("b,b", &[1.0, 0.0], |_| {}), &own).starts_with("Two columns are called \"b\""));
    assert_eq!(matched(&Dataset::from_values(&[0.0, 1.0], 1, 2).unwrap(), &own), "[0.0, 1.0]");
}

#[test]
fn what_a_file_never_mentions_is_zero_or_was_never_asked() {
    let own = table("tea,beer", &[1.0, 0.0], |_| {});
    for (absent_is_missing, wanted) in [(false, "[0.0, 1.0]"), (true, "[NaN, 1.0]")] {
        let items = Items { prefix: String::new(), columns: 0..1, absent_is_missing };
        assert_eq!(matched(&table("beer", &[1.0], |header| header.items.push(items)), &own), wanted);
    }
    let ask =
        |end| move |header: &mut Header| header.questions.push(Question { name: "q".into(), start: 0, end });
    let own = table("q: x,q: y,q: z", &[1.0, 0.0, 0.0], ask(3));
    assert_eq!(
        matched(&table("q: z,q: x", &[1.0, 0.0, NAN, NAN], ask(2)), &own),
        "[0.0, 0.0, 1.0, NaN, NaN, NaN]"
    );
    let bare = |values: &[f32]| matched(&Dataset::from_values(values, 1, 3).unwrap(), &own);
    assert_eq!([bare(&[NAN, 1.0, 0.0]), bare(&[NAN, NAN, 0.0])], ["[0.0, 1.0, 0.0]", "[NaN, NaN, NaN]"]);
    assert!(bare(&[1.0, 1.0, 0.0]).contains("does not have one answer to the question \"q\""));
}

#[test]
fn cells_are_moved_to_the_models_scale() {
    let on = |scale: Scale, values: &[f32]| table("a", values, |header| _ = header.scales.insert(0, scale));
    let words = |words: &str| {
        let steps = words.split(',').count() as f32 - 1.0;
        Scale::Words(
            words.split(',').zip(0u8..).map(|(word, step)| (word.into(), f32::from(step) / steps)).collect(),
        )
    };
    let five = on(words("never,no,neutral,yes,always"), &[0.75, 0.5, NAN]);
    let four = on(words("never,no,yes,always"), &[2.0 / 3.0, 0.0]);
    assert_eq!([matched(&four, &five), matched(&five, &four)], ["[0.75, 0.0]", "[0.6666667, 0.5, NaN]"]);
    let (wide, narrow) = (on(Scale::Range(0.0, 10.0), &[0.0, 1.0]), on(Scale::Range(2.0, 6.0), &[0.0, 1.0]));
    assert_eq!(matched(&narrow, &wide), "[0.2, 0.6]");
    assert!(matched(&wide, &narrow).starts_with("Row 1, column \"a\" has no place on the scale"));
}
