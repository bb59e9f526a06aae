package dev.rejoin.cli.serve;

import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to run.
 *
 * @param games null for the data folder's own
 * @param port the gateway's; with 0, every listener takes a free one
 * @param settings without {@code rejoin.db.url}, here or in the environment, the embedded database is used
 */
public record ServeOptions(Path data, @Nullable Path games, InetAddress bind, int port, Map<String, String> settings) {
    /** An instance that disturbs no other. */
    public static ServeOptions onFreePorts(Path data, Map<String, String> settings) {
        return new ServeOptions(data, null, InetAddress.getLoopbackAddress(), 0, settings);
    }
}
