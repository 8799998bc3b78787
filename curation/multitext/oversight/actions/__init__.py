"""One function per state change. Each adds revisions and an entry in the audit log."""
