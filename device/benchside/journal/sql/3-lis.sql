-- Format 3: the LIS.

-- Every result and withdrawal for the LIS, kept for good. kinds/smear/lis/messages.py describes the columns.
CREATE TABLE lis_messages (
    id INTEGER PRIMARY KEY,
    specimen_id INTEGER NOT NULL,
    version INTEGER NOT NULL,
    accession TEXT NOT NULL,
    result_status TEXT NOT NULL,
    state TEXT NOT NULL,
    queued_at REAL NOT NULL,
    control_id TEXT,
    detail TEXT NOT NULL DEFAULT '',
    unrefused_attempts INTEGER NOT NULL DEFAULT 0,
    is_test INTEGER NOT NULL DEFAULT 0,
    withdrawal_reason TEXT NOT NULL DEFAULT '',
    lis_order BLOB,
    is_pending INTEGER AS (state IN ('queued', 'unanswered', 'refused', 'restored', 'duplicate', 'overtaken'))
);
CREATE INDEX lis_messages_by_specimen ON lis_messages (specimen_id);
CREATE INDEX lis_messages_by_accession ON lis_messages (accession);
CREATE INDEX lis_messages_pending ON lis_messages (id) WHERE is_pending;

-- Format 2 had a step for each queued version, and an outbox row until that or a later one was accepted.
WITH queued AS (
    SELECT id, specimen_id, at, CAST(substr(note, length('version ') + 1) AS INTEGER) AS version
    FROM steps WHERE action = 'lis_queued'
)
INSERT INTO lis_messages (specimen_id, version, accession, result_status, state, queued_at, unrefused_attempts)
SELECT specimen_id, version, name, iif(version > 1, 'C', 'F'), CASE
    WHEN EXISTS (
        SELECT 1 FROM steps
        WHERE specimen_id = queued.specimen_id AND action = 'lis_accepted' AND note = 'version ' || version
    ) THEN 'accepted'
    WHEN version < (SELECT count(*) FROM signatures WHERE specimen_id = queued.specimen_id) THEN 'superseded'
    ELSE 'queued'
END, at, 1
FROM queued JOIN (SELECT id AS specimen_id, name FROM specimens) USING (specimen_id) ORDER BY id;
-- A message that waited there may already have been passed by a later specimen of its name.
UPDATE lis_messages SET state = 'overtaken' WHERE state = 'queued' AND EXISTS (
    SELECT 1 FROM lis_messages AS later
    WHERE later.accession = lis_messages.accession AND later.id > lis_messages.id AND later.state = 'accepted'
);
DELETE FROM outbox WHERE channel = 'lis';

-- The LIS may hold results that are newer than a backup. The first start on a restored one deletes the
-- setting `backup`, and what it had not delivered is then held in the same transaction.
CREATE TABLE lis_restores (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, last_image_id INTEGER, last_step_id INTEGER);
CREATE TRIGGER backup_restored AFTER DELETE ON settings WHEN old.key = 'backup' BEGIN
    INSERT INTO lis_restores VALUES (
        NULL, strftime('%s'), (SELECT coalesce(max(id), 0) FROM images), (SELECT coalesce(max(id), 0) FROM steps)
    );
    UPDATE lis_messages SET state = 'restored', unrefused_attempts = unrefused_attempts + 1 WHERE is_pending;
END;

-- The worklist.
CREATE TABLE lis_orders (
    id INTEGER PRIMARY KEY,
    accession TEXT NOT NULL,
    placer_number TEXT NOT NULL,
    test_code TEXT NOT NULL,
    patient_id TEXT,
    body BLOB NOT NULL,             -- JSON of `Order`, which the columns above are copied from
    received_at REAL NOT NULL,
    steady REAL NOT NULL,           -- the same moment, by journal/clock.py
    specimen_id INTEGER,            -- null while it waits for one
    is_cancelled INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX lis_orders_by_accession ON lis_orders (accession);
CREATE INDEX lis_orders_by_placer_number ON lis_orders (placer_number);
CREATE INDEX lis_orders_by_specimen ON lis_orders (specimen_id);
