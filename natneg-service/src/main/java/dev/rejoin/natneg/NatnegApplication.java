package dev.rejoin.natneg;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.platform.StandaloneLauncher;
import dev.rejoin.platform.web.ServiceApplication;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.context.annotation.Import;

@ServiceApplication
@Import({ServiceWebConfiguration.class, Sanctions.class})
public class NatnegApplication {
    public static void main(String[] args) {
        StandaloneLauncher.run(App.NATNEG, NatnegApplication.class, args);
    }
}
