-- Version 2. A record's `value` is JSON, with the fields of its class in records.py. The columns that are
-- generated from it tie the records together. A record whose making was undone stays, for a redo, until the
-- next erasure.

CREATE TABLE workspace (
    browser_key TEXT NOT NULL,  -- lets in a browser that has once come with the link's token
    identity TEXT NOT NULL,     -- new after erasing and restoring, so that a tab sends nothing from before
    revision INTEGER NOT NULL,  -- counts the changes, so that other tabs notice them
    preferences TEXT NOT NULL   -- JSON
);

CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    is_undone INTEGER NOT NULL DEFAULT 0,
    value TEXT NOT NULL
);

CREATE TABLE pupils (
    id TEXT PRIMARY KEY,
    is_undone INTEGER NOT NULL DEFAULT 0,
    owner TEXT AS (json_extract(value, '$.class_id')) STORED REFERENCES classes ON DELETE CASCADE,
    value TEXT NOT NULL
);

CREATE TABLE assignments (
    id TEXT PRIMARY KEY,
    is_undone INTEGER NOT NULL DEFAULT 0,
    owner TEXT AS (json_extract(value, '$.class_id')) STORED REFERENCES classes ON DELETE CASCADE,
    value TEXT NOT NULL
);

CREATE TABLE essays (
    id TEXT PRIMARY KEY,
    is_undone INTEGER NOT NULL DEFAULT 0,
    owner TEXT AS (json_extract(value, '$.assignment')) STORED REFERENCES assignments ON DELETE CASCADE,
    draft TEXT AS (json_extract(value, '$.draft')) STORED,
    is_counted INTEGER AS (NOT json_extract(value, '$.removed') AND NOT json_extract(value, '$.is_example')) STORED,
    value TEXT NOT NULL
);

CREATE TABLE drafts (
    id TEXT PRIMARY KEY,
    is_undone INTEGER NOT NULL DEFAULT 0,
    owner TEXT AS (json_extract(value, '$.essay')) STORED REFERENCES essays ON DELETE CASCADE,
    value TEXT NOT NULL
);

CREATE TRIGGER drafts_never_change BEFORE UPDATE ON drafts
WHEN json_extract(old.value, '$.text') IS NOT json_extract(new.value, '$.text')
BEGIN SELECT RAISE(ABORT, 'The text of a draft never changes.'); END;

CREATE TABLE assessments (
    id TEXT PRIMARY KEY,
    is_undone INTEGER NOT NULL DEFAULT 0,
    owner TEXT AS (json_extract(value, '$.draft')) STORED REFERENCES drafts ON DELETE CASCADE,
    role TEXT AS (json_extract(value, '$.role')) STORED,
    grade TEXT AS (json_extract(value, '$.grade')) STORED,
    value TEXT NOT NULL
);

CREATE TABLE comments (
    id TEXT PRIMARY KEY,
    is_undone INTEGER NOT NULL DEFAULT 0,
    value TEXT NOT NULL
);

CREATE TABLE pictures (
    draft TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    page INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (draft, page)
);

CREATE TABLE analyses (
    draft TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    purpose TEXT NOT NULL,      -- its measures or its findings, with or without the encoder
    fingerprint TEXT NOT NULL,  -- of what made it; with another, the draft is analysed anew
    analysis BLOB NOT NULL,     -- zlib, whose checksum tells if it is damaged
    PRIMARY KEY (draft, purpose)
);

CREATE TABLE grade_sheets (
    assignment TEXT PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
    file TEXT NOT NULL,
    data BLOB NOT NULL          -- the platform's file, as it came
);

CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    code TEXT NOT NULL,         -- what kind of change it is
    details TEXT NOT NULL,      -- JSON, which holds no name of a pupil
    assignment TEXT NOT NULL,   -- these three are ids, or empty
    essay TEXT NOT NULL,
    pupil TEXT NOT NULL,
    undos INTEGER NOT NULL,     -- 0 for a change of her own, 1 for its undo, 2 for the redo, and so on
    is_undone INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE edits (
    change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,
    kind TEXT NOT NULL,         -- the record's table
    record TEXT NOT NULL,
    field TEXT NOT NULL,        -- empty where the record is made or unmade
    before TEXT NOT NULL,       -- JSON. Of a set or a mapping, only the entries that differ
    after TEXT NOT NULL
);

CREATE INDEX pupils_by_owner ON pupils (owner);
CREATE INDEX assignments_by_owner ON assignments (owner);
CREATE INDEX essays_by_owner ON essays (owner);
CREATE INDEX drafts_by_owner ON drafts (owner);
CREATE INDEX assessments_by_owner ON assessments (owner, role, grade, is_undone);
CREATE INDEX changes_by_assignment ON changes (assignment);
CREATE INDEX edits_by_change ON edits (change);
