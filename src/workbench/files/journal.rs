//! What a workbench leaves on disk in case it dies.
//!
//! Each has a folder, locked while it lives. `drafts.json` there holds its unsaved texts, and
//! `working` exists while a job is at work, with a fingerprint of the text.

use parking_lot::Mutex;
use serde_json::{Value, json};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

const DRAFTS: &str = "drafts.json";
const WORKING: &str = "working";
const FORMAT: u64 = 1;

#[derive(Clone, PartialEq, Eq)]
pub struct Draft {
    /// The file's full path; or for a text that has no file, its bare name.
    pub key: String,
    pub text: Arc<str>,
    /// What the file held when the edits began.
    pub base: Arc<str>,
}

#[derive(Clone, Default)]
pub struct Journal(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// With its lock.
    folder: Option<(PathBuf, File)>,
    /// The newest entry that is written. Threads may bring entries out of order.
    written: u64,
    /// The newest entry whose text `working` has named.
    marked: u64,
    risks: usize,
}

/// The unsaved texts at one moment.
#[derive(Clone)]
pub struct Entry {
    journal: Journal,
    number: u64,
    /// The keys of the files that the task was opened with.
    task: Vec<String>,
    drafts: Vec<Draft>,
}

impl Journal {
    pub fn create(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        // Hidden until it is locked, so that no other workbench takes it for abandoned.
        let hidden = tempfile::Builder::new().prefix(".").rand_bytes(12).tempdir_in(root)?;
        let lock = File::open(hidden.path())?;
        lock.lock()?;
        let folder = root.join(hidden.path().file_name().unwrap_or_default().to_string_lossy().trim_start_matches('.'));
        fs::rename(hidden.keep(), &folder)?;
        Ok(Self(Arc::new(Mutex::new(State { folder: Some((folder, lock)), ..State::default() }))))
    }

    pub fn entry(&self, task: Vec<String>, drafts: Vec<Draft>) -> Entry {
        static ENTRIES: AtomicU64 = AtomicU64::new(1);
        Entry { journal: self.clone(), number: ENTRIES.fetch_add(1, Relaxed), task, drafts }
    }

    /// Ends the journal. Its folder stays only if it holds drafts.
    pub fn close(&self) {
        if let Some((folder, _lock)) = self.0.lock().folder.take() {
            _ = fs::remove_file(folder.join(WORKING));
            _ = fs::remove_dir(folder);
        }
    }
}

impl Entry {
    pub fn write(&self) -> io::Result<()> {
        let mut state = self.journal.0.lock();
        let Some((folder, _)) = state.folder.as_ref().filter(|_| self.number > state.written) else { return Ok(()) };
        if self.drafts.is_empty() {
            _ = fs::remove_file(folder.join(DRAFTS));
        } else {
            let draft = |draft: &Draft| json!({"path": draft.key, "text": *draft.text, "base": *draft.base});
            let drafts: Vec<_> = self.drafts.iter().map(draft).collect();
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(json!({"format": FORMAT, "task": self.task, "drafts": drafts}).to_string().as_bytes())?;
            file.persist(folder.join(DRAFTS))?;
        }
        state.written = self.number;
        Ok(())
    }
}

/// Leave for a job to hand a text to clingo, which may crash on it.
pub struct Risk {
    entry: Entry,
    texts: Vec<Arc<str>>,
    fingerprint: OnceLock<String>,
}

/// While it lives, the journal says that a job is at work.
pub struct Taken(Journal);

pub fn fingerprint(texts: &[Arc<str>]) -> String {
    use std::hash::BuildHasher;
    format!("{:x}", rustc_hash::FxBuildHasher.hash_one(texts))
}

impl Risk {
    pub(super) fn new(entry: Entry, texts: Vec<Arc<str>>) -> Self {
        Self { entry, texts, fingerprint: OnceLock::new() }
    }

    /// Secures the drafts first. A journal that cannot be written is reported elsewhere, and stops no work.
    pub fn take(&self) -> Taken {
        _ = self.entry.write();
        let mut state = self.entry.journal.0.lock();
        state.risks += 1;
        let is_news = state.risks == 1 || self.entry.number > state.marked;
        state.marked = state.marked.max(self.entry.number);
        if let Some((folder, _)) = state.folder.as_ref().filter(|_| is_news) {
            _ = fs::write(folder.join(WORKING), self.fingerprint.get_or_init(|| fingerprint(&self.texts)));
        }
        Taken(self.entry.journal.clone())
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        let mut state = self.0.0.lock();
        state.risks -= 1;
        if let Some((folder, _)) = state.folder.as_ref().filter(|_| state.risks == 0) {
            _ = fs::remove_file(folder.join(WORKING));
        }
    }
}

/// The folder of a workbench that died. Holding it keeps other workbenches from offering it too.
pub struct Remains {
    folder: PathBuf,
    _lock: File,
    pub task: Vec<String>,
    pub drafts: Vec<Draft>,
    /// The fingerprint of the text that clingo was at work on.
    pub working: Option<String>,
}

impl Remains {
    /// Newest first. Folders that hold nothing are removed on the way.
    pub fn all(root: &Path) -> Vec<Self> {
        let entries = fs::read_dir(root).into_iter().flatten().flatten();
        let mut entries: Vec<_> =
            entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')).collect();
        entries.sort_by_cached_key(|entry| std::cmp::Reverse(entry.metadata().and_then(|about| about.modified()).ok()));
        entries.into_iter().filter_map(|entry| Self::read(entry.path())).collect()
    }

    fn read(folder: PathBuf) -> Option<Self> {
        let lock = File::open(&folder).ok().filter(|lock| lock.try_lock().is_ok())?;
        fs::remove_dir(&folder).err()?;
        let stored: Value = match fs::read(folder.join(DRAFTS)) {
            Ok(bytes) => serde_json::from_slice(&bytes).ok().filter(|stored: &Value| stored["format"] == FORMAT)?,
            Err(error) => (error.kind() == io::ErrorKind::NotFound).then_some(Value::Null)?,
        };
        let list = |name| stored[name].as_array().into_iter().flatten();
        let draft = |stored: &Value| {
            let [key, text, base] = ["path", "text", "base"].map(|name| stored[name].as_str());
            Some(Draft { key: key?.into(), text: text?.into(), base: base?.into() })
        };
        Some(Self {
            task: list("task").filter_map(Value::as_str).map(String::from).collect(),
            drafts: list("drafts").map(draft).collect::<Option<_>>()?,
            working: fs::read_to_string(folder.join(WORKING)).ok(),
            folder,
            _lock: lock,
        })
    }

    pub fn remove(self) {
        _ = fs::remove_dir_all(self.folder);
    }
}
