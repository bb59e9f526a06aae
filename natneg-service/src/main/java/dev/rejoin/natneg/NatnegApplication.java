package dev.rejoin.natneg;

import dev.rejoin.platform.Standalone;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.platform.web.ServiceApplication;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.context.annotation.Import;

@ServiceApplication
@Import({ServiceWebConfiguration.class, Sanctions.class})
public class NatnegApplication {
    public static void main(String[] args) {
        Standalone.run(App.NATNEG, NatnegApplication.class, args);
    }
}
