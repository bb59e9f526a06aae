package dev.rejoin.cli.backup;

import dev.rejoin.cli.serve.BackupProperties;
import dev.rejoin.cli.serve.DataFolder;
import dev.rejoin.cli.serve.ServeInstance;
import dev.rejoin.cli.serve.ServeOptions;
import dev.rejoin.cli.serve.ServeSettings;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.platform.catalogue.LastGoodFiles;
import dev.rejoin.platform.db.PostgresServer;
import dev.rejoin.platform.file.PrivateFiles;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanFactory;

/**
 * Makes a backup whenever the day, in UTC, has none yet. So it needs no hour at which the machine is on, and a restart
 * makes no second one.
 */
public final class DailyBackups {
    private static final Logger log = LoggerFactory.getLogger(DailyBackups.class);
    private static final Duration LOOK_PERIOD = Duration.ofMinutes(1);
    private static final Duration RETRY_PAUSE = Duration.ofHours(1);
    private static final long SPARE_BYTES = 512L << 20;

    private final Source source;
    private final DailyBackupFolder folder;
    private final int keep;
    private final long spareBytes;
    private final Clock clock;
    private volatile @Nullable Instant failedAt;
    private volatile long newestSeconds;

    record Source(PostgresServer postgres, Path data, Path games) {}

    DailyBackups(Source source, BackupProperties settings, long spareBytes, Clock clock, MeterRegistry meters) {
        this.source = source;
        this.folder = new DailyBackupFolder(source.data().resolve(settings.folder()));
        this.keep = settings.keep();
        this.spareBytes = spareBytes;
        this.clock = clock;
        Gauge.builder("rejoin.backup.failing", () -> failedAt == null ? 0 : 1).register(meters);
        Gauge.builder("rejoin.backup.newest.timestamp", () -> newestSeconds)
                .baseUnit("seconds")
                .register(meters);
    }

    /** Starts them if the settings ask for them. */
    public static void keepFor(ServeInstance instance, ServeOptions options) {
        BackupProperties settings = ServeSettings.bind(options.settings(), BackupProperties.class);
        if (settings.keep() == 0) {
            return;
        }
        BeanFactory beans = instance.application(App.MOTD);
        DailyBackups backups = new DailyBackups(
                new Source(instance.postgres(), options.data(), instance.gamesFolder()),
                settings,
                SPARE_BYTES,
                beans.getBean(Clock.class),
                beans.getBean(MeterRegistry.class));
        instance.repeat(backups::makeIfDue, LOOK_PERIOD);
    }

    void makeIfDue() {
        Instant now = clock.instant();
        Instant failed = failedAt;
        if (failed != null && Duration.between(failed, now).abs().compareTo(RETRY_PAUSE) < 0) {
            return;
        }
        LocalDate today = LocalDate.ofInstant(now, ZoneOffset.UTC);
        Path file = folder.fileOf(today);
        try {
            PrivateFiles.createFolderIfMissing(folder.path());
            noteNewest(today);
            if (!Files.isRegularFile(file)) {
                folder.deleteDrafts();
                write(file, now);
                noteNewest(today);
                log.info("Saved the daily backup to {} ({} bytes).", file, Files.size(file));
            }
            folder.deleteAllBut(keep, today);
            failedAt = null;
        } catch (IOException e) {
            fail(now, CommandException.of("keep the daily backup " + file, e).getMessage());
        } catch (SQLException | RuntimeException e) {
            fail(now, "Cannot make the daily backup " + file + ": " + e.getMessage());
        }
    }

    private void write(Path file, Instant now) throws IOException, SQLException {
        BackupContents contents = BackupContents.find(
                source.postgres(),
                () -> LastGoodFiles.read(
                        source.games(),
                        DataFolder.restartStoreIn(source.data()),
                        mistake -> log.warn(
                                "Left out of the backup, in favour of its last good copy if there is one: {}",
                                mistake)),
                Set.of());
        KeyFile keys = new KeyFile(null, file);
        try (ArchiveWriter archive = new ArchiveWriter(file, DailyBackupFolder.DRAFT_PREFIX, spareBytes)) {
            BackupManifest manifest = contents.writeTo(archive, now);
            keys.save("", source.data().resolve(DataFolder.SEALING_KEYS));
            archive.finish(manifest, false);
        } finally {
            // The rotation would never find keys without their backup.
            if (!Files.exists(file)) {
                Files.deleteIfExists(keys.path());
            }
        }
    }

    private void noteNewest(LocalDate today) throws IOException {
        List<Path> backups = folder.upTo(today);
        newestSeconds = backups.isEmpty()
                ? 0
                : Files.getLastModifiedTime(backups.get(0)).to(TimeUnit.SECONDS);
    }

    private void fail(Instant now, @Nullable String line) {
        failedAt = now;
        // A stop breaks a backup off, and the next start makes it.
        if (!Thread.currentThread().isInterrupted()) {
            log.error("{} Older backups are kept, and the next try is in an hour.", line);
        }
    }
}
