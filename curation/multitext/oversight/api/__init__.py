"""The API of segments, scans and the audit log."""
