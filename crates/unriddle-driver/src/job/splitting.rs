//! The file that holds a split which a limit has stopped, until the job has its roots.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::{FORMAT, digest, draft, unwritable};
use super::ledger::Splitting;

const FILE: &str = "splitting.json";

#[derive(Serialize, Deserialize)]
struct Stored<S> {
    format: u64,
    model_digest: String,
    check: String,
    #[serde(flatten)]
    splitting: S,
}

fn check(splitting: &Splitting) -> String {
    digest(&[&serde_json::to_string(splitting).unwrap_or_default()])
}

/// How far the splitting has got. A file that is damaged or of another format costs only the time
/// to do its work again.
pub(super) fn read(folder: &Path, model: &str) -> Result<Splitting, String> {
    let text = fs::read_to_string(folder.join(FILE)).unwrap_or_default();
    let stored = serde_json::from_str::<Stored<Splitting>>(&text).ok();
    match stored.filter(|it| it.format == FORMAT && it.check == check(&it.splitting)) {
        None => Ok(Splitting::default()),
        Some(stored) if stored.model_digest == digest(&[model]) => Ok(stored.splitting),
        Some(_) => Err(format!(
            "{}: the folder holds a job on another puzzle, or another question",
            folder.display()
        )),
    }
}

/// Every process passes through the same stages, so it does not matter whose file stands.
pub(super) fn store(folder: &Path, model: &str, splitting: &Splitting) -> Result<(), String> {
    let (model_digest, check) = (digest(&[model]), check(splitting));
    let stored = Stored { format: FORMAT, model_digest, check, splitting };
    let text = serde_json::to_string(&stored).unwrap_or_default() + "\n";
    let stored = draft(folder, &text).and_then(|draft| Ok(draft.persist(folder.join(FILE))?));
    stored.map(drop).map_err(|error| unwritable(folder, &error))
}

pub(super) fn remove(folder: &Path) {
    // Beside a manifest the file is never read, so one that stays does no harm.
    let _ = fs::remove_file(folder.join(FILE));
}
