//! Telling a set of cases that `juez` wrote from the user's own files beside it.

use std::path::{Path, PathBuf};

use super::PROBLEMS;
use crate::files;
use crate::results::Verdict;

/// The files of an earlier set in `folder`: the pairs numbered from 01, or from 001, up to the first
/// that is missing, in which the input is in plain form and the answer is optimal.
pub fn earlier_cases(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for (width, last) in [(2, 99), (3, 999)] {
        for number in 1..=last {
            let pair = ["in", extension].map(|end| folder.join(format!("{number:0width$}.{end}")));
            if !pair.iter().all(|path| path.is_file()) {
                break;
            }
            if let [Ok(input), Ok(answer)] = pair.each_ref().map(|path| files::read(path))
                && is_as_written(&input, &answer)
            {
                paths.extend(pair);
            }
        }
    }
    paths
}

fn is_as_written(input: &[u8], answer: &[u8]) -> bool {
    let problems = PROBLEMS.into_iter().filter_map(|problem| problem.cases());
    let mut cases = problems.filter_map(|problem| problem.parse(input).ok());
    cases.any(|case| {
        case.input().as_bytes() == input && case.judge(answer).verdict == Verdict::Optimal
    })
}
