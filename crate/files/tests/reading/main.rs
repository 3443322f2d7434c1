//! Files as people save them, against the cells that they are known to hold.

mod files;
mod formats;
mod kinds;
mod shapes;
mod support;
