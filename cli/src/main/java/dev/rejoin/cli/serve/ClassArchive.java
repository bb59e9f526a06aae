package dev.rejoin.cli.serve;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The archive of classes that makes later starts quick. Where there is none, the launcher has this JVM list what it
 * loads. It then needs to be told when the start is over.
 */
final class ClassArchive {
    private static final Logger log = LoggerFactory.getLogger(ClassArchive.class);
    private static final int PATIENCE_SECONDS = 45;

    private final Process writer;

    private ClassArchive(Process writer) {
        this.writer = writer;
    }

    /** Has the launcher write the archive in the background, if it asked for that. */
    static Optional<ClassArchive> writeIfAsked() {
        String launcher = System.getenv("REJOIN_LAUNCHER");
        String list = System.getProperty("launcher.class-list");
        if (launcher == null || list == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(new ClassArchive(new ProcessBuilder(launcher, "--archive-classes", list)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()));
        } catch (IOException e) {
            log.warn("Cannot archive classes for a quicker start: {}", e.getMessage());
            return Optional.empty();
        }
    }

    /** A restart would otherwise come before the archive. The writer outlives a JVM that cannot wait. */
    void await(Runnable announceWait) {
        if (writer.isAlive()) {
            announceWait.run();
            writer.onExit()
                    .completeOnTimeout(writer, PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
    }
}
