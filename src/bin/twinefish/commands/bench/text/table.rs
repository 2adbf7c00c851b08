//! A table with its notes, laid out for a terminal or as Markdown.

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, ContentLineStyle, LineStyle};
use itertools::Itertools;
use textwrap::WordSplitter;

use crate::report::ui::escape;

const TERMINAL_WIDTH: usize = 80;

/// One long name in a saved run would otherwise widen every row.
const MAX_CELL_WIDTH: usize = 48;

#[derive(Default)]
pub struct Table {
    pub title: String,
    columns: Vec<Column>,
    pub notes: Vec<String>,
    /// What the figures show, in a sentence or two.
    pub finding: String,
}

struct Column {
    /// A newline splits it on a terminal.
    heading: String,
    cells: Vec<String>,
}

impl Column {
    /// Numbers are set to the right.
    fn is_numeric(&self) -> bool {
        !self.cells.iter().any(|cell| cell.trim_start_matches('(').starts_with(char::is_alphabetic))
    }
}

impl Table {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Adds a column with a `cell` for each of `rows`, unless all are empty.
    pub fn column<'a, R, T: ToString>(
        &mut self,
        heading: &str,
        rows: &'a [R],
        cell: impl Fn(&'a R) -> T,
    ) {
        let shorten = |text: &str| console::truncate_str(text, MAX_CELL_WIDTH, "...").into_owned();
        let cells: Vec<_> =
            rows.iter().map(|row| shorten(&escape(cell(row).to_string()))).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.columns.push(Column { heading: heading.into(), cells });
        }
    }

    /// Puts `note` first among the notes, if a cell has `mark`.
    pub fn explain(&mut self, mark: char, note: &str) {
        if self.columns.iter().flat_map(|column| &column.cells).any(|cell| cell.contains(mark)) {
            self.notes.insert(0, note.into());
        }
    }

    pub fn has_rows(&self) -> bool {
        !self.columns.is_empty()
    }

    /// The cells, with each passed through `protect`.
    fn grid(&self, protect: fn(&str) -> String) -> Vec<Vec<String>> {
        let len = self.columns.first().map_or(0, |column| column.cells.len());
        let row = |i: usize| self.columns.iter().map(|column| protect(&column.cells[i])).collect();
        (0..len).map(row).collect()
    }

    pub fn to_terminal(&self) -> String {
        let breaks = |column: &Column| column.heading.matches('\n').count();
        let most_breaks = self.columns.iter().map(breaks).max().unwrap_or(0);
        let headings = self
            .columns
            .iter()
            .map(|column| "\n".repeat(most_breaks - breaks(column)) + &column.heading);
        let mut grid = comfy_table::Table::new();
        grid.load_style(NOTHING.header_separator(LineStyle::none().fill('-')));
        grid.set_header(headings).add_rows(self.grid(str::to_owned));
        for (i, (layout, column)) in grid.column_iter_mut().zip(&self.columns).enumerate() {
            layout.set_padding((if i == 0 { 0 } else { 2 }, 0));
            if column.is_numeric() {
                layout.set_cell_alignment(CellAlignment::Right);
            }
        }
        let notes = self.notes.iter().map(|note| wrap(note, "  ")).join("\n");
        self.join(wrap(&self.title, ""), &grid, notes, wrap(&self.finding, ""))
    }

    pub fn to_markdown(&self) -> String {
        let mut grid = comfy_table::Table::new();
        grid.load_style(NOTHING.content_lines(ContentLineStyle::new('|', '|', '|')));
        grid.add_row(self.columns.iter().map(|column| column.heading.replace('\n', " ")));
        grid.add_row(
            self.columns.iter().map(|column| if column.is_numeric() { "---:" } else { "---" }),
        );
        grid.add_rows(self.grid(markdown));
        let notes = self.notes.iter().map(|note| format!("- {}", markdown(note))).join("\n");
        self.join(format!("### {}", markdown(&self.title)), &grid, notes, markdown(&self.finding))
    }

    fn join(
        &self,
        title: String,
        grid: &comfy_table::Table,
        notes: String,
        finding: String,
    ) -> String {
        let grid = if self.has_rows() { grid.trim_fmt() } else { String::new() };
        [title, grid, notes, finding].into_iter().filter(|part| !part.is_empty()).join("\n\n")
            + "\n"
    }
}

/// Text that Markdown will not take for markup.
fn markdown(text: &str) -> String {
    let protect = |c| "\\|<[*_`&~".contains(c).then_some('\\').into_iter().chain([c]);
    escape(text).chars().flat_map(protect).collect()
}

fn wrap(text: &str, indent: &str) -> String {
    // A flag or a method's name stays on one line.
    let options = textwrap::Options::new(TERMINAL_WIDTH)
        .subsequent_indent(indent)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(&escape(text), options)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_word_is_never_split() {
        let word = "long-".repeat(20);
        assert_eq!(super::wrap(&format!("a {word} b"), ""), format!("a\n{word}\nb"));
    }
}
