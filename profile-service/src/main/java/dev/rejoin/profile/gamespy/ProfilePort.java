package dev.rejoin.profile.gamespy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.net.Dialogue;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.profile.account.Credentials;
import dev.rejoin.profile.account.RetailAccounts;
import dev.rejoin.profile.account.RetailProfile;
import dev.rejoin.profile.account.RetailProfiles;
import dev.rejoin.profile.friend.Blocks;
import dev.rejoin.profile.session.Logins;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.gp.GpError;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The profile port: takes a connection as far as its login, and then hands its messages to {@link Commands}. */
@Component
class ProfilePort {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int CHALLENGE_LETTERS = 10;

    private final Entrance entrance;
    private final RetailAccounts accounts;
    private final RetailProfiles profiles;
    private final Logins logins;
    private final Blocks blocks;
    private final Players players;
    private final Commands commands;

    ProfilePort(
            Listeners listeners,
            Entrance entrance,
            RetailAccounts accounts,
            RetailProfiles profiles,
            Logins logins,
            Blocks blocks,
            Players players,
            Commands commands) {
        this.entrance = entrance;
        this.accounts = accounts;
        this.profiles = profiles;
        this.logins = logins;
        this.blocks = blocks;
        this.players = players;
        this.commands = commands;
        listeners.tcp(Port.GAMESPY_PROFILES, Pairs.class, conversation -> new Visit(new Link(conversation)));
    }

    private final class Visit implements Dialogue<Pairs> {
        private final Link link;
        private final String challenge = RANDOM.ints(CHALLENGE_LETTERS, 'A', 'Z' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        private @Nullable Player player;

        Visit(Link link) {
            this.link = link;
        }

        /** Without the id, a client waits for ever. */
        @Override
        public void opened() {
            link.send(Pairs.of("lc", "1").with("challenge", challenge).with("id", 1));
        }

        @Override
        public void received(Pairs request) {
            if (request.command().equals("logout")) {
                link.conversation().close();
            } else if (player != null) {
                commands.carryOut(player, request);
            } else {
                switch (request.command()) {
                    case "newuser" -> attempt(GpError.NEW_USER, request, () -> create(request));
                    case "login" -> attempt(GpError.LOGIN, request, () -> logIn(request));
                    default -> end(request, GpError.NOT_LOGGED_IN.fatal("Log in first."));
                }
            }
        }

        @Override
        public void closed() {
            if (player != null) {
                players.leave(player);
            }
        }

        private void create(Pairs request) {
            link.after(
                    entrance.create(entrance.admit(request, link.address()), request, link.address()),
                    created -> {
                        if (created.existed()) {
                            end(
                                    request,
                                    GpError.NEW_USER_NICK_EXISTS
                                            .fatal("This account has that nick already. Log in.")
                                            .with("pid", created.profileId()));
                        } else {
                            link.reply(
                                    request,
                                    Pairs.of("nur", "")
                                            .with("userid", created.accountId())
                                            .with("profileid", created.profileId()));
                        }
                    },
                    refusal -> refuse(GpError.NEW_USER, request, refusal));
        }

        private void logIn(Pairs request) {
            Game game = entrance.admit(request, link.address());
            Logins.Retail login = logins.logInRetail(game, () -> prove(game, request), link.address());
            Player entered = players.enter(
                    link,
                    login.caller(),
                    entrance.keyOf(login.caller().session()),
                    request.integer("sdkrevision").orElse(0));
            player = entered;
            players.announce(entered, login.password());
            RetailProfile profile = profiles.get(game, login.caller().profileId());
            entered.buddies.blocked(blocks.ids(login.caller())).ifPresent(link::send);
            link.reply(
                    request,
                    Pairs.of("lc", "2")
                            .with("sesskey", entered.key())
                            .with("proof", GpPasswords.proof(login.password(), request, challenge))
                            .with("userid", profile.accountId())
                            .with("profileid", profile.id())
                            .with("uniquenick", requireNonNullElse(profile.uniqueNick(), "")));
            players.catchUp(entered);
        }

        private Credentials.Unsealed prove(Game game, Pairs request) {
            Predicate<String> isAnswered = password -> GpPasswords.isAnswered(password, request, challenge);
            Optional<String> uniqueNick = request.get("uniquenick");
            if (uniqueNick.isPresent()) {
                return accounts.byUniqueNick(game, uniqueNick.get(), isAnswered, link.address());
            }
            String[] user = request.get("user").orElse("").split("@", 2);
            if (user.length < 2) {
                throw Refusal.invalid(
                        "A login needs a nick and an email, or a unique nick. Tokens of other services are not taken.");
            }
            return accounts.byNick(game, user[0], user[1], isAnswered, link.address());
        }

        private void attempt(GpError general, Pairs request, Runnable work) {
            try {
                work.run();
            } catch (Refusal refusal) {
                refuse(general, request, refusal);
            }
        }

        private void refuse(GpError general, Pairs request, Refusal refusal) {
            end(request, Errors.of(general, refusal).fatal(refusal.detail()));
        }

        private void end(Pairs request, Pairs error) {
            link.reply(request, error);
            link.conversation().close();
        }
    }
}
