//! Putting a table's parts side by side, and saying what its columns are.

use super::cells::fraction;
use super::parsed::Draft;
use super::part::Part;
use crate::layout::{Coding, Layout, make_distinct, numbered};
use crate::pace::Pace;
use crate::{Result, room};
use hidden_bits::data::{Items, Question, Scale};

/// How a column's cells were made, if that depended on what else the file holds.
pub fn scale(layout: &Layout, column: usize) -> Option<Scale> {
    let options = &layout.options;
    match layout.codings[column] {
        Coding::Words(vocabulary, _) => {
            let words = &layout.scales[vocabulary];
            let last = words.len().checked_sub(1)? as f32;
            let cell = |(step, word): (usize, &String)| {
                (word.clone(), fraction(step as f32 / last, options.threshold))
            };
            Some(Scale::Words(words.iter().enumerate().map(cell).collect()))
        }
        Coding::Numbers if options.own_ranges || options.yes.is_some() => {
            let (zero, one) = layout.range(column);
            layout.columns[column].span(&options.missing.numbers).map(|_| Scale::Range(zero, one))
        }
        _ => None,
    }
}

impl Draft {
    /// Names the columns of each part. The indicators lose their own names by it.
    async fn describe(
        &mut self,
        layout: &Layout,
        parts: &mut [(usize, Part)],
        pace: &mut Pace,
    ) -> Result<()> {
        let is_alone = parts.len() == 1;
        for (column, part) in parts {
            let (name, start) = (&layout.header.names[*column], self.names.len());
            let (end, prefix) = (start + part.width(), format!("{name}: "));
            let within = |values: Vec<String>| values.into_iter().map(|value| format!("{prefix}{value}"));
            let items =
                |prefix: &str| Items { prefix: prefix.into(), columns: start..end, absent_is_missing: false };
            self.is_named |= match part {
                Part::Cell(_) => layout.header.rows > 0,
                Part::Bits(_) => layout.header.rows > 0 && !is_alone,
                _ => true,
            };
            match part {
                Part::Cell(_) => {
                    self.names.push(name.clone());
                    self.header.scales.extend(scale(layout, *column).map(|scale| (start, scale)));
                }
                Part::Bits(length) if is_alone => self.names = numbered(*length),
                Part::Bits(length) => self.names.extend(within(numbered(*length))),
                Part::Indicators(separator, found) => {
                    self.names.extend(within(std::mem::take(&mut found.names).into_order(pace).await?));
                    match separator {
                        Some(_) => self.header.items.push(items(&prefix)),
                        None => self.header.questions.extend((start < end).then(|| Question {
                            name: name.clone(),
                            start,
                            end,
                        })),
                    }
                }
                Part::Basket(_, found) => {
                    self.names = std::mem::take(&mut found.names).into_order(pace).await?;
                    self.header.items.push(items(""));
                }
            }
        }
        Ok(())
    }

    /// Puts the indicators in their places among the other cells, which the draft holds already.
    pub async fn join(
        &mut self,
        layout: &Layout,
        mut parts: Vec<(usize, Part)>,
        pace: &mut Pace,
    ) -> Result<()> {
        let widths: Vec<_> = parts.iter().map(|(_, part)| part.width()).collect();
        self.describe(layout, &mut parts, pace).await?;
        if parts.iter().any(|(_, part)| !matches!(part, Part::Cell(_))) {
            make_distinct(&mut self.names);
        }
        if self.values.len() == self.rows * self.names.len() {
            return Ok(());
        }
        let (mut joined, mut others) = (room::list_for(self.rows * self.names.len())?, self.values.iter());
        for row in 0..self.rows {
            for ((_, part), &width) in parts.iter().zip(&widths) {
                match part {
                    Part::Indicators(_, found) | Part::Basket(_, found) => {
                        found.write(row, width, &mut joined)
                    }
                    _ => joined.extend(others.by_ref().take(width)),
                }
            }
            pace.moved(self.names.len() + 4 * parts.len()).await;
        }
        self.values = joined;
        Ok(())
    }

    /// Repeats each row as often as it is counted.
    pub async fn repeat(&mut self, counts: &[u32], pace: &mut Pace) -> Result<()> {
        let width = self.values.len() / self.rows;
        let sources =
            || counts.iter().enumerate().flat_map(|(row, &count)| std::iter::repeat_n(row, count as usize));
        self.rows = counts.iter().map(|&count| count as usize).sum();
        let mut values = room::list_for(self.rows * width)?;
        for row in sources() {
            values.extend_from_slice(&self.values[row * width..][..width]);
            pace.moved(width + 4).await;
        }
        self.values = values;
        for (_, texts) in &mut self.annotations {
            let (mut repeated, mut unchecked) = (room::list_for(self.rows)?, 0);
            for row in sources() {
                unchecked += texts[row].len() + 16;
                if unchecked > crate::pace::STEP {
                    room::check(std::mem::take(&mut unchecked))?;
                }
                repeated.push(texts[row].clone());
                pace.moved_text().await;
            }
            *texts = repeated;
        }
        Ok(())
    }
}
