package dev.rejoin.profile.session;

import dev.rejoin.contracts.game.Game;

/** Published, outside any write, once a session can receive events: after its login, and after it resumes. */
public record SessionActivated(Game game, int profileId) {}
