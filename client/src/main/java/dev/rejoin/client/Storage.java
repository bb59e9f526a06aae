package dev.rejoin.client;

import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** Saves, ghosts and other bytes that Rejoin keeps for a player. Public items can be read without logging in. */
public final class Storage {
    private static final String OWN = "/v1/storage/me/{}";

    /** The slowest line that a transfer leaves time for. */
    private static final int BYTES_PER_SECOND = 16 << 10;

    /** Enough for an item of 1 MiB, as a reader does not know the size. */
    private static final Duration DOWNLOAD = Duration.ofSeconds((1 << 20) / BYTES_PER_SECOND);

    private final RetryingTransport transport;
    private final SessionManager sessions;

    Storage(RetryingTransport transport, SessionManager sessions) {
        this.transport = transport;
        this.sessions = sessions;
    }

    /** Fails with {@code too-large} or {@code full} past a quota. A retry never fails over its own first try. */
    public StoredItem put(ItemWrite write) {
        return sessions.send(ApiCall.put(OWN, write.key)
                        .query("public", write.isPublic ? true : null)
                        .headers(write.preconditions)
                        .body("application/octet-stream", write.data)
                        .transfer(Duration.ofSeconds(write.data.length / BYTES_PER_SECOND))
                        .key(UUID.randomUUID()))
                .as(StoredItem.class);
    }

    /** One of your own items. Empty if you have none with this key. */
    public Optional<StoredContent> get(String key) {
        return RejoinException.unlessNotFound(
                () -> contentOf(sessions.send(ApiCall.get(OWN, key).transfer(DOWNLOAD))));
    }

    /** Empty if the player has no such item, or you may not read it. */
    public Optional<StoredContent> get(int profile, String key) {
        return RejoinException.unlessNotFound(() -> contentOf(read(download(profile, key))));
    }

    /** The same, but gives back the copy that you have, without a download, while that is current. */
    public Optional<StoredContent> refresh(int profile, String key, StoredContent copy) {
        return RejoinException.unlessNotFound(() -> {
            ApiResponse answer = read(download(profile, key).header("If-None-Match", copy.etag()));
            return answer.status() == 304 ? copy : contentOf(answer);
        });
    }

    /** Your items whose keys start with the prefix, which may be empty, in the order of their keys. */
    public Listing<StoredItem> list(String prefix) {
        return new Listing<>(sessions::send, ApiCall.get("/v1/storage/me").query("prefix", prefix), StoredItem.class);
    }

    /** The same for any player. Of another's items it has only the public ones. */
    public Listing<StoredItem> list(int profile, String prefix) {
        return new Listing<>(
                this::read, ApiCall.get("/v1/storage/{}", profile).query("prefix", prefix), StoredItem.class);
    }

    /** An item that is not there is no error. */
    public void delete(String key) {
        sessions.send(ApiCall.delete(OWN, key).key(UUID.randomUUID()));
    }

    /** Fails with {@code precondition-failed} unless the stored item has this ETag. */
    public void delete(String key, String etag) {
        sessions.send(ApiCall.delete(OWN, key).header("If-Match", etag).key(UUID.randomUUID()));
    }

    private static ApiCall download(int profile, String key) {
        return ApiCall.get("/v1/storage/{}/{}", profile, key).transfer(DOWNLOAD);
    }

    private ApiResponse read(ApiCall call) {
        return sessions.visible().isPresent() ? sessions.send(call) : transport.send(call);
    }

    private static StoredContent contentOf(ApiResponse answer) {
        if (answer.etag() == null) {
            throw RejoinException.badResponse(
                    answer.call(), answer.status(), "The answer has no ETag. Is the URL right?", null);
        }
        return new StoredContent(answer.body(), answer.etag());
    }
}
