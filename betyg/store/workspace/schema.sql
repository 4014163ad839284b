-- Version 1. A column marked JSON holds JSON text. AUTOINCREMENT, so that an open tab never meets a reused id.

CREATE TABLE workspace (
    browser_key TEXT NOT NULL,  -- lets in a browser that has once come with the link's token
    revision INTEGER NOT NULL,  -- counts the changes, so that other tabs notice them
    preferences TEXT NOT NULL   -- JSON
);

CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL,                         -- random; names it in co-grading files
    origin TEXT NOT NULL DEFAULT '',           -- the key of the colleague's assignment that this is a copy of
    name TEXT NOT NULL,
    class_name TEXT NOT NULL DEFAULT '',
    task TEXT NOT NULL DEFAULT '',
    language TEXT NOT NULL,                    -- of the essays
    prompt TEXT NOT NULL DEFAULT '',           -- for a model with prompts
    scale TEXT NOT NULL,                       -- JSON, lowest first
    aspects TEXT NOT NULL DEFAULT '[]',        -- JSON
    accepted_words TEXT NOT NULL DEFAULT '[]', -- JSON
    created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    removed INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE essays (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    number INTEGER NOT NULL,                   -- what it goes by when names are hidden
    name TEXT NOT NULL,
    platform_id TEXT NOT NULL DEFAULT '',
    version INTEGER NOT NULL,                  -- the one in use
    grade TEXT NOT NULL DEFAULT '',
    graded_version INTEGER,
    comment TEXT NOT NULL DEFAULT '',
    aspects TEXT NOT NULL DEFAULT '{}',        -- JSON: a grade by aspect
    removed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (assignment_id, number)
);

CREATE TABLE versions (
    essay_id INTEGER NOT NULL REFERENCES essays ON DELETE CASCADE,
    version INTEGER NOT NULL,
    text TEXT NOT NULL,
    files TEXT NOT NULL,                       -- JSON
    notes TEXT NOT NULL,                       -- JSON: what went wrong in reading it
    dismissed TEXT NOT NULL DEFAULT '[]',      -- JSON: [start, end] of the checker's marks that she dismissed
    own_marks TEXT NOT NULL DEFAULT '[]',      -- JSON
    added TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (essay_id, version)
);

CREATE TABLE analyses (
    essay_id INTEGER NOT NULL,
    version INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,                 -- of what made it; with another, the text is analysed anew
    features BLOB NOT NULL,
    PRIMARY KEY (essay_id, version),
    FOREIGN KEY (essay_id, version) REFERENCES versions ON DELETE CASCADE
);

CREATE TABLE colleague_grades (
    essay_id INTEGER NOT NULL REFERENCES essays ON DELETE CASCADE,
    colleague TEXT NOT NULL,
    version INTEGER NOT NULL,
    grade TEXT NOT NULL,
    comment TEXT NOT NULL,
    PRIMARY KEY (essay_id, colleague)
);

CREATE TABLE grade_sheets (
    assignment_id INTEGER PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
    file TEXT NOT NULL,
    data BLOB NOT NULL                         -- the platform's file, as it came
);
