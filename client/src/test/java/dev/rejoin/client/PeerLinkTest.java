package dev.rejoin.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PeerLinkTest {
    private static final int THREE_SECONDS = 60;

    private final SimulatedJoin join = new SimulatedJoin(1);

    @Property(seed = "4", tries = 300)
    void theBestPathIsFoundWithinThreeSecondsDespiteLoss(@ForAll long seed, @ForAll Peer.Path best) {
        SimulatedJoin lossy = network(seed, best);
        lossy.loss = 0.1;
        lossy.run(THREE_SECONDS);
        assertThat(lossy.host.path).isEqualTo(lossy.joiner.path).isEqualTo(best);
    }

    @Property(seed = "4", tries = 200)
    void aLateSideDoesNotCostTheDirectPath(@ForAll boolean host, @ForAll @IntRange(max = 300) int rounds) {
        SimulatedJoin late = new SimulatedJoin(1);
        (host ? late.host : late.joiner).stalledRounds = rounds;
        late.run(rounds + THREE_SECONDS);
        assertThat(late.host.path).isEqualTo(late.joiner.path).isEqualTo(Peer.Path.DIRECT);
    }

    @Property(seed = "4")
    void aChangedMappingIsFollowed(@ForAll boolean host, @ForAll boolean punchable) {
        SimulatedJoin moving = network(1, punchable ? Peer.Path.DIRECT : Peer.Path.RELAY);
        moving.run(THREE_SECONDS);
        (host ? moving.host : moving.joiner).changeMapping();
        moving.run(2 * PeerLink.SEARCH_ROUNDS);
        assertThat(moving.host.address).isEqualTo(punchable ? moving.joiner.mapped : moving.relay);
        assertThat(moving.joiner.address).isEqualTo(punchable ? moving.host.mapped : moving.relay);
        assertThat(moving.host.link.isSearching() || moving.joiner.link.isSearching())
                .isFalse();
        assertThat(moving.relayRequests).isEqualTo(punchable ? 0 : 2);
    }

    @Test
    void aRelayThatDiesIsReplaced() {
        join.punchable = false;
        join.run(THREE_SECONDS);
        join.relay = new InetSocketAddress("198.51.100.2", 24001);
        join.run(PeerLink.SILENT_ROUNDS + THREE_SECONDS);
        assertThat(join.host.address).isEqualTo(join.joiner.address).isEqualTo(join.relay);
        assertThat(join.host.path).isEqualTo(join.joiner.path).isEqualTo(Peer.Path.RELAY);
    }

    @Test
    void onlyTheKeyMovesAPathAndOnlyThePeerEndsIt() {
        InetSocketAddress stranger = new InetSocketAddress("192.0.2.66", 1);
        join.run(THREE_SECONDS);
        assertThat(join.host.link.receive(PunchPacket.CHOOSE.with("another-key"), stranger))
                .isFalse();
        join.host.link.receive(PunchPacket.LEAVE.with(SimulatedJoin.KEY), stranger);
        assertThat(join.host.link.accepts(stranger)).isFalse();
        assertThat(join.host.address).isEqualTo(join.joiner.mapped);
        assertThat(join.host.ended).isNull();
        join.joiner.link.leave();
        join.run(1);
        assertThat(join.host.ended).contains("left");
    }

    @Test
    void withoutUdpTheSearchEndsAndSaysWhy() {
        join.loss = 1;
        join.run(PeerLink.SEARCH_ROUNDS + 1);
        assertThat(join.joiner.ended).contains("relay could not be reached");
    }

    private static SimulatedJoin network(long seed, Peer.Path best) {
        SimulatedJoin network = new SimulatedJoin(seed);
        network.sameLan = best == Peer.Path.LAN;
        network.punchable = best != Peer.Path.RELAY;
        return network;
    }
}
