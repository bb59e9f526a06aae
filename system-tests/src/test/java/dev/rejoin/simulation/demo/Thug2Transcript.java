package dev.rejoin.simulation.demo;

import static org.assertj.core.api.Assertions.assertThat;

/** What the demo prints on a deployment where nobody has played yet. */
public final class Thug2Transcript {
    private Thug2Transcript() {}

    public static void assertWholeEvening(String printed) {
        assertThat(printed)
                .containsSubsequence(
                        "Tony Hawk's Underground 2 is available",
                        "Message of the day: Welcome back",
                        "DemoGuest is logged in",
                        "Rooms: US East, US West, Europe, Asia Pacific, Beginners",
                        "<DemoGuest> Anyone up for Boston?",
                        "DemoHost sees DemoGuest: away, Getting pizza",
                        "DemoGuest sees DemoHost: online in europe",
                        "from DemoHost: Come back, I am hosting.",
                        "on Boston, address hidden",
                        "is asked by DemoGuest",
                        "DemoGuest reaches DemoHost, path: LAN",
                        "UDP packet: Welcome to Boston",
                        "DemoHost: 2300 on Boston, best combo 500, rating 210",
                        "DemoGuest: 1994 on Boston, best combo 500, rating 196",
                        "Boston: 1. DemoHost 2300, 2. DemoGuest 1994",
                        "Ratings: 1. DemoHost 210, 2. DemoGuest 196",
                        "is still logged in, and gets: Still there?",
                        "THUG2, Pro Skater (0x991b5359): 1. DemoGuest 900",
                        "THUG1, Hotter than Hell (0x991b5359): 0 entries",
                        "THUG1 lists 0 servers",
                        "bad-credentials");
    }
}
