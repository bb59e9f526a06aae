package dev.rejoin.profile.account;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** libsodium's Argon2id, which takes less than half the time of Java's. The binaries are those of Lazysodium's jar. */
final class Sodium {
    private static final Logger log = LoggerFactory.getLogger(Sodium.class);
    private static final Map<String, String> BINARIES =
            Map.of("linux-x86-64", "/linux64/libsodium.so", "linux-aarch64", "/arm64/libsodium.so");
    private static final int ARGON2ID = 2;
    private static final int SALT_BYTES = 16;

    private final Functions functions;

    /** Both platforms have 64 bits, so each {@code size_t} is a long. */
    public interface Functions extends Library {
        int sodium_init();

        int crypto_pwhash(
                byte[] hash,
                long hashBytes,
                byte[] password,
                long passwordBytes,
                byte[] salt,
                long iterations,
                long memoryBytes,
                int algorithm);
    }

    private Sodium(Functions functions) {
        this.functions = functions;
    }

    /** Empty where it cannot run, as with another system, or a temporary folder that forbids programs. */
    static Optional<Sodium> load() {
        // Or JNA would unpack itself in the user's home.
        System.getProperties().putIfAbsent("jna.tmpdir", System.getProperty("java.io.tmpdir"));
        try {
            String binary = BINARIES.get(Platform.RESOURCE_PREFIX);
            if (binary == null || hasMusl()) {
                log.info("libsodium is not at hand for this system, so passwords are hashed in Java, more slowly.");
                return Optional.empty();
            }
            File file = Native.extractFromResourcePath(binary, Sodium.class.getClassLoader());
            try {
                Functions functions = Native.load(file.getPath(), Functions.class);
                return functions.sodium_init() < 0 ? Optional.empty() : Optional.of(new Sodium(functions));
            } finally {
                Files.deleteIfExists(file.toPath());
            }
        } catch (IOException | LinkageError e) {
            log.info("libsodium did not load, so passwords are hashed in Java, more slowly: {}", e.toString());
            return Optional.empty();
        }
    }

    /** Fills the hash and says so, unless the parameters are beyond libsodium or its memory is short. */
    boolean argon2id(byte[] hash, byte[] password, byte[] salt, int memoryKib, int iterations, int lanes) {
        return lanes == 1
                && salt.length == SALT_BYTES
                && functions.crypto_pwhash(
                                hash,
                                hash.length,
                                password,
                                password.length,
                                salt,
                                iterations,
                                memoryKib * 1024L,
                                ARGON2ID)
                        == 0;
    }

    /** The binaries are for glibc, and could crash the process there rather than fail to load. */
    private static boolean hasMusl() throws IOException {
        try (DirectoryStream<Path> loaders = Files.newDirectoryStream(Path.of("/lib"), "ld-musl-*")) {
            return loaders.iterator().hasNext();
        }
    }
}
