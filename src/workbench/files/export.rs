//! Writing a run to a file.

use crate::workbench::App;

pub(super) fn choose(app: &mut App) {
    app.warn("Use `laslab learn --trace`");
}
