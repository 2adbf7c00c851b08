//! Laying a table out, for a terminal or as Markdown.

use itertools::Itertools;
use textwrap::WordSplitter;

use crate::ui::escape;

const TERMINAL_WIDTH: usize = 80;

#[derive(Default)]
pub struct Table {
    pub title: String,
    /// A newline splits a heading on a terminal.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

impl Table {
    pub fn new(title: impl Into<String>, headings: &[&str]) -> Self {
        let headings = headings.iter().map(|&heading| heading.into()).collect();
        Self { title: title.into(), headings, ..Self::default() }
    }

    /// Columns of numbers are set to the right.
    fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().all(|row| !row[column].starts_with(char::is_alphabetic))
    }

    pub fn to_terminal(&self) -> String {
        let split = |heading: &String| {
            let (upper, lower) = heading.split_once('\n').unwrap_or(("", heading));
            (upper.to_owned(), lower.to_owned())
        };
        let (upper, lower): (Vec<_>, Vec<_>) = self.headings.iter().map(split).unzip();
        let rows = self.rows.iter().map(|row| row.iter().map(escape).collect());
        let mut grid: Vec<Vec<String>> = [upper, lower].into_iter().chain(rows).collect();
        let width =
            |column: usize| grid.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.headings.len()).map(width).collect();
        grid.insert(2, widths.iter().map(|&width| "-".repeat(width)).collect());

        let cell =
            |(column, text): (usize, &String)| match (widths[column], self.is_numeric(column)) {
                (width, true) => format!("{text:>width$}"),
                (width, false) => format!("{text:width$}"),
            };
        let line =
            |row: &Vec<String>| row.iter().enumerate().map(cell).join("  ").trim_end().to_owned();
        let body = grid.iter().map(line).filter(|line| !line.is_empty()).join("\n");
        let notes = self.notes.iter().map(|note| wrap(note)).join("\n");
        paragraphs([wrap(&self.title), body, notes])
    }

    pub fn to_markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let cells = |row: &Vec<String>| {
            row.iter().map(|text| escape(text.replace('\n', " ").replace('|', "\\|"))).collect()
        };
        let rule = (0..self.headings.len())
            .map(|column| if self.is_numeric(column) { "---:" } else { "---" }.into());
        let mut body = Vec::new();
        if !self.rows.is_empty() {
            body.extend([line(cells(&self.headings)), line(rule.collect())]);
            body.extend(self.rows.iter().map(cells).map(line));
        }
        let notes = self.notes.iter().map(|note| format!("- {}", escape(note))).join("\n");
        paragraphs([format!("### {}", escape(&self.title)), body.join("\n"), notes])
    }
}

fn paragraphs(parts: [String; 3]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).join("\n\n") + "\n"
}

fn wrap(text: &str) -> String {
    // A flag or a method's name stays on one line.
    let options = textwrap::Options::new(TERMINAL_WIDTH)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(&escape(text), options)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_word_is_never_split() {
        let word = "long-".repeat(20);
        assert_eq!(super::wrap(&format!("a {word} b")), format!("a\n{word}\nb"));
    }
}
