//! Toy problems: the smallest cases of each idea, small enough to check by hand. The course draws them.
//!
//! Each function takes a whole problem and reports every quantity in it, worked out by the models'
//! `equations` and `textbook` loops and by nothing else.
//!
//! | File | The problem |
//! | --- | --- |
//! | `listing.rs` | One picture under two or three codes, with every state listed |
//! | `markov.rs` | The Gibbs chain over those states: a walk, and its transition matrix |
//! | `mixing.rs` | Several such chains, and whether they agree |
//! | `noise.rs` | The posterior of λ |
//! | `coins.rs` | EM for two coins, with its lower bound |
//! | `classes.rs` | The same for any small mixture |
//! | `regression.rs` | The HFM's M-step for one pixel |
//! | `dealing.rs` | Dealing fixed states to rows |
//! | `boltzmann.rs` | The gradient of an RBM with one hidden unit |
//!
//! ```
//! use hidden_bits::toys::{SmallMachine, listing};
//!
//! // Either code explains the picture, so each makes the other less likely.
//! let (codes, picture) = (vec![vec![1, 1, 1, 0], vec![0, 1, 1, 1]], [false, true, true, false].map(Some).into());
//! let states = listing(&SmallMachine { codes, picture, lambda: 3f64.ln(), rate: 0.5 })?.states;
//! assert!((states[0b00].conditionals[0] - 0.75).abs() < 1e-12);
//! assert!((states[0b10].conditionals[0] - 0.25).abs() < 1e-12);
//! # Ok::<(), hidden_bits::Error>(())
//! ```

mod boltzmann;
mod classes;
mod coins;
mod dealing;
mod listing;
mod markov;
mod mixing;
mod noise;
mod regression;
mod support;

pub use boltzmann::{Boltzmann, BoltzmannFit, boltzmann};
pub use classes::{Classes, ClassesFit, classes};
pub use coins::{BoundPoint, Coins, CoinsFit, Round, coins};
pub use dealing::{Deal, Dealing, dealing};
pub use listing::{ListedState, Listing, SmallMachine, draw_picture, listing};
pub use markov::{SmallChain, Transitions, Walk, transitions, walk};
pub use mixing::{Mixing, mixing};
pub use noise::{Noise, NoisePosterior, noise};
pub use regression::{Regression, RegressionFit, regression};
