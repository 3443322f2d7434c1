//! Files as people save them, against the cells that they are known to hold.

mod doubts;
mod encodings;
mod files;
mod formats;
mod kinds;
mod matching;
mod shapes;
mod steps;
mod support;
