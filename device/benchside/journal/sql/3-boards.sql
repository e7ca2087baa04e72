-- Format 3: several boards.

-- The images that other boards hold under a specimen's name. `digest` is the start of a SHA-256, or empty
-- if the images are unknown.
CREATE TABLE peer_images (
    specimen_id INTEGER, board TEXT, digest TEXT, PRIMARY KEY (specimen_id, board, digest)
) WITHOUT ROWID;
-- The specimens whose stored count has an outdated `partial`.
CREATE TABLE outdated_counts (specimen_id INTEGER PRIMARY KEY);
CREATE INDEX specimens_by_activity ON specimens (steady);

-- Earlier formats marked every specimen of a sharing board, also one that came whole through a folder.
INSERT INTO peer_images SELECT id, '', '' FROM specimens WHERE partial AND EXISTS (
    SELECT 1 FROM specimen_images JOIN images ON images.id = image_id
    WHERE specimen_id = specimens.id AND intake = 'mqtt'
);
INSERT INTO outdated_counts SELECT id FROM specimens
WHERE partial AND id NOT IN (SELECT specimen_id FROM peer_images);
ALTER TABLE specimens DROP COLUMN partial;
