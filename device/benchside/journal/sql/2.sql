-- Format 2: every image is stored before it is analysed, and its age is kept on a clock that never steps.

ALTER TABLE images ADD COLUMN steady REAL NOT NULL DEFAULT 0;   -- its arrival, by journal/clock.py
ALTER TABLE images ADD COLUMN boot INTEGER NOT NULL DEFAULT 0;  -- rises with each start of the machine
ALTER TABLE images ADD COLUMN place BLOB;     -- a file's path below results/, done/ and rejected/
ALTER TABLE images ADD COLUMN whole INTEGER;  -- the image that it became part of, and that has the result

UPDATE images SET
    steady = min(running.latest, CAST(strftime('%s') AS REAL)),
    place = CAST(CASE
        WHEN intake != 'inbox' THEN NULL
        WHEN instr(source, '/inbox/' || model || '/') THEN substr(source, instr(source, '/inbox/' || model || '/') + 7)
        ELSE model || '/' || name
    END AS BLOB)
FROM (SELECT id, max(received) OVER (ORDER BY id) AS latest FROM images) AS running
WHERE running.id = images.id;

ALTER TABLE pending ADD COLUMN queue INTEGER NOT NULL DEFAULT 0;  -- see `PendingQueue` in journal/images.py
ALTER TABLE pending ADD COLUMN refusal BLOB;        -- the answer, for an image that needs no analysis
ALTER TABLE pending ADD COLUMN patient_until REAL;  -- a file that may yet turn out to be half written
ALTER TABLE pending ADD COLUMN revises INTEGER;     -- the image made of its study before late files came
CREATE INDEX pending_aside ON pending (queue) WHERE queue >= 3;

-- The images that stand for a scanner's study. `key` is a digest of what tells the study from others.
CREATE TABLE studies (image_id INTEGER PRIMARY KEY, key TEXT NOT NULL);
CREATE INDEX studies_by_key ON studies (key);
CREATE INDEX parts ON images (whole) WHERE whole IS NOT NULL;

-- The letters that go to the outbox, in this order, once the image `awaited` has its result.
ALTER TABLE replies RENAME TO replies_1;
CREATE TABLE replies (
    awaited INTEGER NOT NULL,
    position INTEGER NOT NULL,
    channel TEXT NOT NULL,
    address BLOB NOT NULL,
    image_id INTEGER NOT NULL,
    PRIMARY KEY (awaited, position)
) WITHOUT ROWID;
INSERT INTO replies SELECT image_id, row_number() OVER (), 'mqtt', address, image_id FROM replies_1;
DROP TABLE replies_1;

CREATE TRIGGER result_recorded AFTER INSERT ON results BEGIN
    DELETE FROM pending WHERE image_id = new.image_id;
    INSERT INTO outbox (channel, address, image_id)
        SELECT channel, address, image_id FROM replies WHERE awaited = new.image_id ORDER BY position;
    DELETE FROM replies WHERE awaited = new.image_id;
    INSERT INTO counts VALUES (new.status, 1) ON CONFLICT (status) DO UPDATE SET count = count + 1;
END;

ALTER TABLE seen DROP COLUMN delivered;
ALTER TABLE seen ADD COLUMN image_id INTEGER;
ALTER TABLE seen ADD COLUMN retry_at REAL;  -- it was half written, and is taken as it is from then on
CREATE INDEX seen_incomplete ON seen (folder) WHERE retry_at IS NOT NULL;

-- The address of a count's file has changed, so those that were waiting are posted anew.
UPDATE specimens SET unpublished = 1
WHERE count IN (SELECT body FROM outbox WHERE channel = 'file' AND image_id IS NULL);
DELETE FROM outbox WHERE channel = 'file' AND image_id IS NULL;

DELETE FROM settings WHERE key = 'specimens.format';
