//! Matching new rows to the columns that a model was fitted to.
//!
//! If both tables have names, columns are matched by name, and otherwise by position.

use super::dataset::{Dataset, check_shape};
use super::header::{Header, Scale};
use crate::Result;
use crate::error::refuse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// The most columns that a message names.
const LISTED: usize = 8;

/// Where one of the model's columns comes from.
enum Source {
    Column(usize),
    /// An option or an item that the new file never mentions. It is 0 wherever these, its fellows, are observed.
    Unmentioned(Range<usize>),
    NeverAsked,
}

fn listed(names: &[&str]) -> String {
    let more = names.len().saturating_sub(LISTED);
    let shown = names[..names.len() - more].join("\", \"");
    format!("\"{shown}\"{}", if more > 0 { format!(" and {more} more") } else { String::new() })
}

fn places(names: &[String]) -> Result<BTreeMap<&str, usize>> {
    let mut places = BTreeMap::new();
    match names.iter().enumerate().find(|&(column, name)| places.insert(name.as_str(), column).is_some()) {
        Some((_, name)) => {
            refuse(format!("Two columns are called \"{name}\", so neither can be matched. Rename one."))
        }
        None => Ok(places),
    }
}

/// What a file says about a column that it lacks, if anything.
fn unmentioned(header: &Header, name: &str) -> Option<Source> {
    let has_option = |question: &str| name.strip_prefix(question).is_some_and(|rest| rest.starts_with(": "));
    if let Some(question) = header.questions.iter().find(|question| has_option(&question.name)) {
        return Some(Source::Unmentioned(question.columns()));
    }
    let items = header.items.iter().find(|items| name.starts_with(&items.prefix))?;
    Some(if items.absent_is_missing {
        Source::NeverAsked
    } else {
        Source::Unmentioned(items.columns.clone())
    })
}

/// Takes a cell from the new file's scale to the model's, or gives nothing if it has no place there.
fn rescaled(x: f32, new: &Scale, own: &Scale) -> Option<f32> {
    let y = match (new, own) {
        (Scale::Range(low, high), Scale::Range(own_low, own_high)) => {
            ((low + f64::from(x) * (high - low) - own_low) / (own_high - own_low)) as f32
        }
        (Scale::Words(new), Scale::Words(own)) => {
            // Each word that both scales have is a point of the map. Any other word lies between its neighbours.
            let point = |(word, x): &(String, f32)| Some((*x, own.iter().find(|step| step.0 == *word)?.1));
            let points = || new.iter().filter_map(point);
            let order = |a: &(f32, f32), b: &(f32, f32)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1));
            let below = points().filter(|point| point.0 <= x).max_by(order)?;
            let above = points().filter(|point| point.0 >= x).min_by(order)?;
            match above.0 - below.0 {
                0.0 => (above.1 == below.1).then_some(above.1)?,
                width => below.1 + (above.1 - below.1) * (x - below.0) / width,
            }
        }
        _ => return None,
    };
    (-1e-5..=1.00001).contains(&y).then(|| y.clamp(0.0, 1.0))
}

impl Dataset {
    fn sources(&self, model: &Dataset) -> Result<Vec<Source>> {
        let (new, own) = (&self.header.names, &model.header.names);
        if new.is_empty() || own.is_empty() || new == own {
            self.check_columns_of_model(model.columns())?;
            return Ok((0..self.columns()).map(Source::Column).collect());
        }
        let (new_places, own_places) = (places(new)?, places(own)?);
        let source = |name: &str| {
            new_places.get(name).map(|&at| Source::Column(at)).or_else(|| unmentioned(&self.header, name))
        };
        let lacking: Vec<&str> =
            own.iter().map(String::as_str).filter(|name| source(name).is_none()).collect();
        let unknown: Vec<&str> =
            new.iter().map(String::as_str).filter(|name| !own_places.contains_key(name)).collect();
        let faults = [
            (!lacking.is_empty()).then(|| format!("These rows lack the model's {}.", listed(&lacking))),
            (!unknown.is_empty()).then(|| format!("The model has no column for {}.", listed(&unknown))),
        ];
        match faults.into_iter().flatten().collect::<Vec<_>>().join(" ") {
            faults if faults.is_empty() => Ok(own.iter().filter_map(|name| source(name)).collect()),
            faults => {
                refuse(format!("{faults} Give rows with the model's columns, and leave out any others."))
            }
        }
    }

    /// Whether these rows can go to a model of that table as they are.
    fn is_as(&self, model: &Dataset) -> bool {
        let says_nothing = |data: &Dataset| *data.header == Header::default();
        self.columns() == model.columns()
            && (Arc::ptr_eq(&self.header, &model.header)
                || self.header == model.header
                || says_nothing(model)
                || (says_nothing(self) && model.header.questions.is_empty()))
    }

    /// These rows with the columns of a model's table, in its order and on its scales.
    pub fn matched_to(&self, model: &Dataset) -> Result<Dataset> {
        if self.is_as(model) {
            return Ok(self.clone().with_checked_header(model.header.clone()));
        }
        let (sources, columns) = (self.sources(model)?, model.columns());
        check_shape(self.rows(), columns)?;
        let mut values = vec![f32::NAN; self.rows() * columns];
        for (column, source) in sources.iter().enumerate() {
            let cells = values.iter_mut().skip(column).step_by(columns).enumerate();
            match *source {
                Source::NeverAsked => {}
                Source::Unmentioned(ref fellows) => {
                    let is_observed = |row| fellows.is_empty() || self.cell(row, fellows.start).is_some();
                    cells.filter(|(row, _)| is_observed(*row)).for_each(|(_, cell)| *cell = 0.0)
                }
                Source::Column(from) => {
                    let scales = self.header.scales.get(&from).zip(model.header.scales.get(&column));
                    let scales = scales.filter(|(new, own)| new != own);
                    for (row, cell) in cells {
                        let Some(x) = self.cell(row, from) else { continue };
                        let Some(y) = scales.map_or(Some(x), |(new, own)| rescaled(x, new, own)) else {
                            return refuse(format!(
                                "Row {}, column {} has no place on the scale that the model was fitted to. \
                                 Read both sets of rows from one file, so that they share a scale.",
                                row + 1,
                                self.header.label(from)
                            ));
                        };
                        *cell = y;
                    }
                }
            }
        }
        for row in values.chunks_mut(columns) {
            model.header.questions.iter().for_each(|question| complete_or_hide(&mut row[question.columns()]));
        }
        Dataset::from_vec(values, self.rows(), columns)?.with_header(model.header().clone())
    }

    /// Runs a model on these rows, and puts the cells that it gives in the order of these columns.
    pub(crate) fn through(
        &self,
        model: &Dataset,
        cells_of: impl FnOnce(&Dataset) -> Result<Vec<f32>>,
    ) -> Result<Vec<f32>> {
        let cells = cells_of(&self.matched_to(model)?)?;
        if self.is_as(model) {
            return Ok(cells);
        }
        let mut order = vec![0; self.columns()];
        for (column, source) in self.sources(model)?.into_iter().enumerate() {
            if let Source::Column(from) = source {
                order[from] = column;
            }
        }
        Ok(cells.chunks(model.columns()).flat_map(|row| order.iter().map(|&column| row[column])).collect())
    }

    /// A copy without the named columns. A row whose answer to a question is left out has that question missing.
    pub fn without_columns(&self, names: &[impl AsRef<str>]) -> Result<Dataset> {
        let (places, mut is_kept) = (places(&self.header.names)?, vec![true; self.columns()]);
        for name in names.iter().map(AsRef::as_ref) {
            let Some(&column) = places.get(name) else {
                return refuse(format!("There is no column \"{name}\". Give names that the table has."));
            };
            is_kept[column] = false;
        }
        let kept: Vec<usize> = (0..self.columns()).filter(|&column| is_kept[column]).collect();
        let place = |column: usize| kept.partition_point(|&other| other < column);
        let mut header = self.header().clone();
        header.names = kept.iter().filter_map(|&column| header.names.get(column).cloned()).collect();
        header.questions.iter_mut().for_each(|q| (q.start, q.end) = (place(q.start), place(q.end)));
        header.questions.retain(|question| question.start < question.end);
        header
            .items
            .iter_mut()
            .for_each(|items| items.columns = place(items.columns.start)..place(items.columns.end));
        header.scales = kept
            .iter()
            .enumerate()
            .filter_map(|(to, from)| Some((to, header.scales.get(from)?.clone())))
            .collect();
        check_shape(self.rows(), kept.len())?;
        let row = |row| kept.iter().map(move |&column| self.cell(row, column).unwrap_or(f32::NAN));
        let mut values: Vec<f32> = (0..self.rows()).flat_map(row).collect();
        for row in values.chunks_mut(kept.len()) {
            for question in &header.questions {
                let options = &mut row[question.columns()];
                if !options.contains(&1.0) {
                    options.fill(f32::NAN);
                }
            }
        }
        Dataset::from_vec(values, self.rows(), kept.len())?.with_header(header)
    }
}

/// A question with only some cells missing is answered if one of the others is 1, and is otherwise missing.
fn complete_or_hide(options: &mut [f32]) {
    if options.contains(&1.0) {
        options.iter_mut().filter(|x| x.is_nan()).for_each(|x| *x = 0.0);
    } else if options.iter().any(|x| x.is_nan()) {
        options.fill(f32::NAN);
    }
}
