//! Quicker ways to what the grammar would find, for text that is laid out as LLVM prints it.
//!
//! Each gives the grammar's answer or none at all. A property test holds the results equal with all
//! of them on and off.

mod items;
mod memo;
mod shape;
mod statements;

pub use items::ItemLines;
pub use memo::{LONGEST, Memo};
pub use shape::Shape;
pub use statements::{is_last_index, line_around, line_window};

#[cfg(test)]
thread_local! {
    pub static ARE_OFF: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[cfg(test)]
pub fn are_on() -> bool {
    !ARE_OFF.get()
}

#[cfg(not(test))]
pub fn are_on() -> bool {
    true
}
