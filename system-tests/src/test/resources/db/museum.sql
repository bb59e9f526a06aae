--liquibase formatted sql

-- A service that exists only in the backup tests. Its first changeset stands for an old version.

--changeset rejoin:1
CREATE TABLE hall (
    id   integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text,
    star integer,
    size integer GENERATED ALWAYS AS (length(name)) STORED
);
CREATE TABLE exhibit (
    id    serial PRIMARY KEY,
    hall  integer NOT NULL REFERENCES hall,
    photo bytea
);
ALTER TABLE hall ADD FOREIGN KEY (star) REFERENCES exhibit;
INSERT INTO hall (name) VALUES ('Lobby');

--changeset rejoin:2
ALTER TABLE hall RENAME name TO title;
ALTER TABLE exhibit ADD label text;
UPDATE exhibit SET label = 'No. ' || id;
ALTER TABLE exhibit ALTER label SET NOT NULL;
