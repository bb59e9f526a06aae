package dev.rejoin.profile.report;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.chat.ChatLine;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.AccountLocks;
import java.util.List;
import org.springframework.stereotype.Service;

/** Takes players' reports. The reporter gets nothing back, not even whether there were any lines. */
@Service
public class ReportService {
    private final GameDatabase database;
    private final ReportStore store;
    private final ReportLineStore lines;
    private final TargetFinder targets;
    private final EvidenceCollector collector;
    private final ReportPolicy policy;
    private final AccountLocks locks;

    ReportService(
            GameDatabase database,
            ReportStore store,
            ReportLineStore lines,
            TargetFinder targets,
            EvidenceCollector collector,
            ReportPolicy policy,
            AccountLocks locks) {
        this.database = database;
        this.store = store;
        this.lines = lines;
        this.targets = targets;
        this.collector = collector;
        this.policy = policy;
        this.locks = locks;
    }

    /** A repeat while the first is open adds its lines to that one. */
    public void file(Caller caller, ReportRequest request) {
        String reason = policy.reasonOf(request);
        policy.admit(caller);
        List<ChatLine> heard = collector.heardBy(caller);
        TargetFinder.Found found = targets.find(caller.game(), request, heard);
        PlayerRef player = found.target().profile();
        if (player != null && player.id() == caller.profileId()) {
            throw Refusal.invalid("You cannot report yourself.");
        }
        Evidence evidence = collector.collect(caller, heard, found.author(), request.quote());
        database.change(caller.game(), () -> {
            if (player == null) {
                locks.lockProfile(caller);
            } else {
                locks.lock(caller, player.id());
            }
            store.deleteExpired();
            long id = store.repeat(caller.profileId(), found.subject(), reason)
                    .orElseGet(() -> open(caller, found, reason));
            if (found.author() != null) {
                lines.add(id, evidence, found.author());
            }
        });
    }

    private long open(Caller caller, TargetFinder.Found found, String reason) {
        policy.admitNew(caller, store.countOpen());
        long id = store.add(caller.profileId(), found.subject(), found.target(), reason);
        boolean aboutStaff = store.isAboutStaff(id);
        database.afterCommit(() -> policy.filed(caller, id, found.target(), aboutStaff));
        return id;
    }
}
