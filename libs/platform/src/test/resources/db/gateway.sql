--liquibase formatted sql

-- The platform's own tests borrow the name of an application that stores nothing.

--changeset rejoin:1
CREATE TABLE outbox (
    lane    text NOT NULL,
    id      bigint GENERATED ALWAYS AS IDENTITY,
    payload text NOT NULL,
    PRIMARY KEY (lane, id)
);

CREATE TABLE receipt (
    request_key text PRIMARY KEY,
    created_id  text NOT NULL,
    created_at  timestamptz NOT NULL
);
CREATE INDEX ON receipt (created_at);

--changeset rejoin:2
CREATE TABLE counter (
    id    integer PRIMARY KEY,
    value integer NOT NULL
);
INSERT INTO counter VALUES (1, 0), (2, 0);
