package dev.rejoin.natneg;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.natneg.adapter.gamespy.NegotiationProperties;
import dev.rejoin.natneg.adapter.stun.StunProperties;
import dev.rejoin.natneg.relay.RelayProperties;
import dev.rejoin.platform.StandaloneLauncher;
import dev.rejoin.platform.web.ServiceApplication;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;

@ServiceApplication
@EnableConfigurationProperties({StunProperties.class, RelayProperties.class, NegotiationProperties.class})
@Import({ServiceWebConfiguration.class, Sanctions.class})
public class NatnegApplication {
    public static void main(String[] args) {
        StandaloneLauncher.run(App.NATNEG, NatnegApplication.class, args);
    }
}
