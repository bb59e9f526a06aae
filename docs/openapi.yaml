openapi: 3.1.0
info:
  title: Rejoin
  version: "1"
  summary: The HTTP API for ported games and tools.
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: |
    A **game** is a title, such as `thug2`. A **server** is a hosted game that others can join. A **match** is
    one ranked round. In the Tony Hawk games, friends are called "homies" and messages "the pager".

    ## Choosing the game

    Games share nothing: each has its own profiles, tokens, rooms, servers and boards. A request names its game
    by the `Host` header, in any letter case and with any port or a trailing dot. Without DNS, put `/g/{game}`
    before the path instead. A request that names no known game gets 404 `unknown-game`. Only `/v1/games` and
    `/v1/openapi.yaml` work without one.

    ## Formats

    - Bodies are JSON in UTF-8, except the bytes of a stored item.
    - Profile ids are positive 32-bit integers; every other id is a string.
    - Times are RFC 3339 in UTC, to the millisecond at most. Addresses are `ip:port`, with brackets round IPv6.
    - A field with no value is written as `null`, unless its description says that it is absent.
    - Requests are read strictly. An unknown field, a wrong JSON type or text after the document gets
      400 `invalid`, which names the field.
    - Read responses leniently: **ignore fields, event types and enum values that you do not know.** Later
      releases add them within version 1.
    - The operator configures the limits on lengths and counts. `limits` in `/v1/game` gives those in force.
    - Open lists, boards and the message of the day may be up to one second old.
    - A page of any origin may make an open `GET`, without credentials. `/v1/diagnosis` is the exception.
    - HTTP/1.0 is enough: a response has a `Content-Length`, and is neither chunked nor a redirect.
      Only the optional event stream is open-ended.

    ## Errors

    An error is an RFC 9457 problem document. Branch on its `code`, which is stable; show or log its `detail`,
    which names the cause. No input causes a 500.

    | Status | `code` | Meaning |
    |---|---|---|
    | 400 | `invalid` | A field, parameter or header is malformed or past its limit. |
    | 401 | `bad-credentials` | The account or the password is wrong. |
    | 401 | `no-session` | The token is missing, unknown, closed or another game's. |
    | 403 | `forbidden` | The caller may not do this. |
    | 403 | `banned` | The account or the address is banned. `sanction` has the reason and the end. |
    | 403 | `muted` | The account may not chat, send messages or invitations, log in to a QuakeWorld server or put new words on its profile. `sanction` has the reason and the end. |
    | 403 | `rank-not-allowed` | The caller's rank is outside the room's or server's range. |
    | 404 | `not-found` | No such thing, or no such route. |
    | 404 | `unknown-game` | Neither the host nor a prefix names a game. |
    | 405 | `method-not-allowed` | The route has no such method. |
    | 409 | `email-taken` | Another account has this email. |
    | 409 | `full` | There is no place left. |
    | 409 | `conflict` | The request contradicts the present state. |
    | 409 | `no-mail` | The operator has set up no mail. `detail` names the game's contact, if it has one. |
    | 410 | `link-expired` | A mailed link is used, expired or unknown. |
    | 412 | `precondition-failed` | A stored item is not as `If-Match` or `If-None-Match` expects. |
    | 413 | `too-large` | The body is past its limit. |
    | 429 | `rate-limited` | Too many requests. Wait for `Retry-After` seconds. |
    | 503 | `unavailable` | A service is down or busy, or the game takes no logins. Has `Retry-After`. |

    ## Paging

    A list is `{"items": [...], "next": ...}`. While `next` is not null, pass it as `after`, with the other
    parameters unchanged, to get the following page. Cursors are opaque.

    ## Retries

    A POST that creates something, chat included, takes an optional `Idempotency-Key`. A repeat with the same key
    creates nothing more and gets the same status and the same id. A key counts for one game, caller, route and
    body. Logins take no key: each one opens a session. PUT, PATCH and DELETE can be repeated as they are, with
    three cases to know when the first try worked and only its reply was lost:

    | Repeated call | Gets |
    |---|---|
    | Logout, or erasing the profile | 401 `no-session` |
    | Changing the password | 401 `bad-credentials`, as `current` is now the old password |
    | Delisting a server | 404 `not-found` |

    A write or deletion of a stored item takes an `Idempotency-Key` too. Without one, a repeat fails its own
    precondition with 412.

    ## Sessions

    Logging in opens a session and gives its token. Send it as `Authorization: Bearer <token>` on every route
    that is not marked as open. The login's `client` sets the kind of session:

    | `client` | For | Per profile | Ends when idle for |
    |---|---|---|---|
    | `game` (default) | a running game | one: a new login closes the old | 90 s |
    | `server` | a dedicated server | many | 200 s |
    | `companion` | a web page or terminal | many | 30 days; its presence and room lapse after 90 s |

    A session is idle while it makes no request and has no event poll or stream open. Time during which Rejoin
    itself is down does not count. When a session ends, it leaves its room, its servers are delisted and its
    presence goes. Sessions survive a restart of any service. For a while after a session closes, the 401 for
    its token carries `session` and `reason`.

    ## Logging in twice

    A second `game` login closes the first, whose open poll gets `session.closed` with the reason `replaced`.
    If both logins come from one program, that event can arrive before the new login's reply or after it. So:

    1. Keep the id of your current session. Every event reply names the session that it belongs to.
    2. Drop what belongs to any other session, a 401 for an earlier token included.
    3. Drop what arrives while a login of your own is under way.

    Closing the old session never affects the new one's presence, room or servers.

    ## Roles

    A route under `/v1/moderation` needs the role in its `x-role`, and an `admin` may do all that a `moderator` may. The
    operator grants roles, and `/v1/profiles/me` shows yours. These get 403 `forbidden`:

    - a caller without the role, or one who cannot use it, in which case the problem has `roleProblem`;
    - a moderator's change that would reach an admin or an admin's address;
    - a ban, mute or renaming of the caller's own account or address, and the lifting of one;
    - a range wider than /24 or IPv6's /48 from a moderator, or than /16 or /32 from an admin.

    ## Home addresses

    A server that is not `dedicated` runs in a player's home. Its `address` is null in every read and
    event, and no filter or sort reveals it. Only players whom a `rejoin` host admits learn it, in
    `join.answered`. A player who asks to join shows their own address to the host. A `gamespy` host's address
    goes to GameSpy's browsers, and is shown here too if the game file says that its hosts are public.

    ## Joining a server

    1. The joiner posts to `/v1/servers/{id}/joins`.
    2. The host gets `join.requested`, with the joiner's profile and address and the join's `key`.
    3. The host puts `/v1/joins/{id}/answer`. Both get `join.answered`; an acceptance has the host's address
       and the `key`.
    4. Each learns its public address by STUN, puts `/v1/nat/{join}/candidates`, and sends packets to the
       other's candidates until one gets through. If none does, each posts to `/v1/nat/{join}/relay`.
    5. The joiner shows the `key` on the game's own socket. A host can thus ignore anyone who did not come
       through Rejoin.

    ## Levels

    A level is known by the checksum of its load script: the CRC-32 of the script's name in lower case, without
    the final inversion. A level without a script has an id in its place.
    A request may name a level by its id or script in any letter case (`load_BO`), or by its
    checksum in hexadecimal (`0x2a179957`) or as a signed or unsigned number. Responses give the hexadecimal form.
    One checksum can mean different levels in different games.

servers:
  - url: http://{game}.localhost:8080
    description: By hostname. A game answers here until its file gives it hostnames of its own.
    variables:
      game: {default: thug2}
  - url: http://127.0.0.1:8080/g/{game}
    description: By prefix, for where there is no DNS.
    variables:
      game: {default: thug2}

security:
  - session: []

tags:
  - {name: gateway, description: Events and this document.}
  - {name: motd, description: "Availability, the message of the day and what a game consists of."}
  - {name: profile, description: "Profiles, sessions, presence, friends, blocks and messages."}
  - {name: lobby, description: "Rooms, chat, servers and joins."}
  - {name: natneg, description: NAT traversal.}
  - {name: match, description: "Matches, stats and boards."}

paths:
  /v1/openapi.yaml:
    get:
      operationId: getOpenApi
      tags: [gateway]
      summary: Read this document
      description: Needs no game.
      security: []
      responses:
        "200":
          description: The document.
          content:
            application/yaml:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}

  /v1/events:
    get:
      operationId: getEvents
      tags: [gateway]
      summary: Wait for the session's events
      description: |
        Answers at once if events are waiting, and otherwise when one comes or `wait` is over. Start from the
        login's `cursor`, and then pass each reply's `cursor` as the next `after`.

        Events come in order. The same cursor gives the same events again, so a lost reply loses nothing. If a
        cursor is too old, or dates from before a loss of live state such as a restart, the first event is
        `resync`.

        So that busy rooms cost fewer answers, `server.updated`, `room.joined` and `room.left` may wait for another
        event, unless `wait` is 0. They wait 5 ms for each poll or stream of the gateway in which some are waiting,
        and at most 5 s. On a stream, an event may also wait 100 ms after the last.

        Join and NAT events go to the two sessions concerned. Events about friends, messages and matches go to
        all of a player's active sessions.

        With `Accept: text/event-stream` the route streams server-sent events instead. Each message's `id` is a
        cursor, and its `data` is one event with `session` added. Comment lines keep the stream alive.
      parameters:
        - name: after
          in: query
          description: The last cursor received. Without it, the session's oldest retained event comes first.
          schema: {type: string}
        - name: wait
          in: query
          description: How many seconds to wait for an event.
          schema: {type: integer, minimum: 0, maximum: 30, default: 25}
        - name: Last-Event-ID
          in: header
          description: The cursor from which a stream resumes.
          schema: {type: string}
      responses:
        "200":
          description: The events after the cursor; none if the time ran out.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EventBatch"}
            text/event-stream:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}

  /v1/availability:
    get:
      operationId: getAvailability
      tags: [motd]
      summary: Ask whether the game is open
      description: |
        Unless the status is `available`, logins get 503 with the message, and `game` sessions are closed.
        Sessions of the other kinds stay open.
      security: []
      responses:
        "200":
          description: The game's availability.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Availability"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/motd:
    get:
      operationId: getMotd
      tags: [motd]
      summary: Read the message of the day
      security: []
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The message.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Motd"}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}

  /motd.txt:
    get:
      operationId: getMotdText
      tags: [motd]
      summary: Read the message of the day as plain text
      security: []
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The message's text, cut to the game file's `gamespy.motdBytes`.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            text/plain:
              schema: {type: string}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}

  /motd.dat:
    get:
      operationId: getMotdFile
      tags: [motd]
      summary: Read the message of the day in the game's own format
      description: An operator's upload, or else the form that the game file's `gamespy.files` gives for this path, or else 404.
      security: []
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The file.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/octet-stream: {}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}

  /motd/motd.asp:
    get:
      operationId: countUsage
      tags: [motd]
      summary: Count a start of an unmodified GameSpy game
      description: The query's `gamename`, or else its `productid`, picks the game under any hostname. Needs no game.
      security: []
      responses:
        "200":
          description: Counted.
        default: {$ref: "#/components/responses/Problem"}

  /motd/vercheck.asp:
    get:
      operationId: checkVersion
      tags: [motd]
      summary: Tell an unmodified GameSpy game that there is no patch
      description: Needs no game.
      security: []
      responses:
        "200":
          description: Always `\newver\0`.
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}

  /v1/game:
    get:
      operationId: getGame
      tags: [motd]
      summary: Read the game's levels, ranks, STUN addresses and limits
      security: []
      responses:
        "200":
          description: The game.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Game"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/games:
    get:
      operationId: listGames
      tags: [motd]
      summary: List or search the games of this deployment
      description: >-
        Needs no game. The games with the most players come first. Among equals, games from files come before imported
        ones, each by id. A game whose players change between two pages may be repeated or missed.
      security: []
      parameters:
        - name: q
          in: query
          description: Only games that have each of these words in their id, their name or a gamename, in any letter case.
          schema: {type: string, maxLength: 100}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of games.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/GamePage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/profiles:
    post:
      operationId: signUp
      tags: [profile]
      summary: Sign up
      description: Makes an account with one profile. Without an email, the player logs in by the profile's id.
      security: []
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SignUpRequest"}
      responses:
        "201":
          description: The new profile.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OwnProfile"}
        "409":
          $ref: "#/components/responses/Problem"
          description: >
            `email-taken`; `conflict` for a repeat whose profile has since been erased; or `full` in an imported game
            for whose database the operator has no room.
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: findProfiles
      tags: [profile]
      summary: Find profiles by id or by name
      description: Needs `ids` or `name`.
      security: []
      parameters:
        - name: ids
          in: query
          description: Profile ids, separated by commas. Those that do not exist are left out of the reply.
          explode: false
          schema:
            type: array
            maxItems: 100
            items: {$ref: "#/components/schemas/ProfileId"}
        - name: name
          in: query
          description: The start of a name, in any letter case.
          schema: {type: string}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200": {$ref: "#/components/responses/Profiles"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/profiles/me:
    get:
      operationId: getOwnProfile
      tags: [profile]
      summary: Read your profile
      responses:
        "200": {$ref: "#/components/responses/OwnProfileWithRole"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      operationId: updateOwnProfile
      tags: [profile]
      summary: Change your name or pairs
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ProfileUpdate"}
      responses:
        "200": {$ref: "#/components/responses/OwnProfileWithRole"}
        "403":
          $ref: "#/components/responses/Problem"
          description: "`forbidden`: the body has `protected`, `rating` or `rank`, or a new name too soon after a moderator's renaming. `muted`: it has a new name, or a new pair that is more than a number, a colour or a switch."
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: eraseOwnProfile
      tags: [profile]
      summary: Erase yourself
      description: Removes the player from every service of this game and ends their sessions. It cannot be undone.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [password]
              properties:
                password: {$ref: "#/components/schemas/Password"}
      responses:
        "204": {description: Erased.}
        "401": {$ref: "#/components/responses/WrongPassword"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/profiles/me/email:
    put:
      operationId: setEmail
      tags: [profile]
      summary: Add or change your email
      description: The old one no longer logs in, and is free for others. Sessions stay open. Another email starts unverified, and no mail is sent to it unasked.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [password, email]
              properties:
                password: {$ref: "#/components/schemas/Password"}
                email:
                  description: Unique within the game. Letter case and surrounding spaces make no difference.
                  type: string
      responses:
        "204": {description: Set.}
        "401": {$ref: "#/components/responses/WrongPassword"}
        "403": {$ref: "#/components/responses/Problem", description: "`banned`: the email is that of an erased account whose ban still holds."}
        "409": {$ref: "#/components/responses/Problem", description: "`email-taken`."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/profiles/me/password:
    put:
      operationId: changePassword
      tags: [profile]
      summary: Change your password
      description: Closes all of the player's sessions but the calling one, with the reason `logout`. The new password must differ from the retail password.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [current, new]
              properties:
                current: {$ref: "#/components/schemas/Password"}
                new: {$ref: "#/components/schemas/NewPassword"}
      responses:
        "204": {description: Changed.}
        "401": {$ref: "#/components/responses/WrongPassword"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/profiles/me/retail-password:
    put:
      operationId: setRetailPassword
      tags: [profile]
      summary: Set a separate password for unmodified GameSpy games
      description: >-
        Their protocol exposes a password on the wire. While a retail password is set they take no other, and this API
        refuses it. Closes the account's GameSpy logins. Choose "Create" once in the game afterwards.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [password, retailPassword]
              properties:
                password: {$ref: "#/components/schemas/Password"}
                retailPassword:
                  description: ASCII without a backslash, and not the same as `password`.
                  type: string
                  format: password
                  minLength: 8
                  maxLength: 30
      responses:
        "204": {description: Set.}
        "401": {$ref: "#/components/responses/WrongPassword"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: removeRetailPassword
      tags: [profile]
      summary: Remove your retail password
      description: GameSpy games take the account's own password again, after "Create". Closes their logins if one was set.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [password]
              properties:
                password: {$ref: "#/components/schemas/Password"}
      responses:
        "204": {description: There is none now.}
        "401": {$ref: "#/components/responses/WrongPassword"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/profiles/{id}:
    parameters:
      - $ref: "#/components/parameters/Profile"
    get:
      operationId: getProfile
      tags: [profile]
      summary: Read a profile
      security: []
      responses:
        "200":
          description: The profile.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Profile"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/password-resets:
    post:
      operationId: requestPasswordReset
      tags: [profile]
      summary: Mail a link that resets a lost password
      description: >-
        The link opens the web page at `#/reset/TOKEN`. A change of the account's password or email voids it.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/LinkRequest"}
      responses:
        "202": {$ref: "#/components/responses/LinkRequested"}
        "409": {$ref: "#/components/responses/Problem", description: "`no-mail`."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/password-resets/completion:
    post:
      operationId: resetPassword
      tags: [profile]
      summary: Choose a new password with a mailed link
      description: >-
        Closes all of the account's sessions with the reason `kicked`, removes its retail password and revokes its server
        keys. It neither verifies the email nor lifts a ban.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [token, password]
              properties:
                token: {$ref: "#/components/schemas/LinkToken"}
                password: {$ref: "#/components/schemas/NewPassword"}
      responses:
        "200":
          description: Changed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PasswordResetDone"}
        "410": {$ref: "#/components/responses/Problem", description: "`link-expired`."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/email-verifications:
    post:
      operationId: requestVerification
      tags: [profile]
      summary: Mail a link that verifies your email
      description: >-
        The link opens the web page at `#/verify/TOKEN`. A verified email cannot be taken back by anyone.
      responses:
        "202": {$ref: "#/components/responses/LinkRequested"}
        "409": {$ref: "#/components/responses/Problem", description: "`no-mail`, or `conflict` if the account has no email or has verified it."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/email-verifications/completion:
    post:
      operationId: verifyEmail
      tags: [profile]
      summary: Verify your email with a mailed link
      description: >-
        The account that asked for the link must be the one that is logged in.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [token]
              properties:
                token: {$ref: "#/components/schemas/LinkToken"}
      responses:
        "204": {description: Verified.}
        "403": {$ref: "#/components/responses/Problem", description: "`forbidden`: the link is another account's."}
        "410": {$ref: "#/components/responses/Problem", description: "`link-expired`."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/email-claims:
    post:
      operationId: requestEmailClaim
      tags: [profile]
      summary: Mail a link that takes your email back
      description: >-
        For the owner of an email that someone else's account, ban or mute holds. The link opens the web page at
        `#/take-back/TOKEN?email=EMAIL`.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/LinkRequest"}
      responses:
        "202": {$ref: "#/components/responses/LinkRequested"}
        "409": {$ref: "#/components/responses/Problem", description: "`no-mail`."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/email-claims/completion:
    post:
      operationId: claimEmail
      tags: [profile]
      summary: Sign up with an email that you take back
      description: >-
        Makes a new account with the email, verified. The account that had it keeps all else, its ban or mute included, and
        logs in by profile id.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [token, email, name, password]
              properties:
                token: {$ref: "#/components/schemas/LinkToken"}
                email: {type: string, description: The one that the link was mailed to.}
                name: {$ref: "#/components/schemas/Name"}
                password: {$ref: "#/components/schemas/NewPassword"}
      responses:
        "201":
          description: The new profile.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OwnProfile"}
        "403": {$ref: "#/components/responses/Problem", description: "`banned`: a banned account had verified the email, or the address is banned."}
        "409": {$ref: "#/components/responses/Problem", description: "`conflict`: an account has verified the email, or a muted one had."}
        "410": {$ref: "#/components/responses/Problem", description: "`link-expired`."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/sessions:
    post:
      operationId: logIn
      tags: [profile]
      summary: Log in
      description: |
        Opens a session, with the presence `online`. A `game` login closes the profile's earlier `game` session:
        see "Logging in twice". Logging in by email gives the account's first profile.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/LoginRequest"}
      responses:
        "201":
          description: The session.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Session"}
        "401": {$ref: "#/components/responses/Problem", description: "`bad-credentials`."}
        "503":
          $ref: "#/components/responses/Problem"
          description: "`unavailable`. If the problem has `availability`, show its `detail` and do not retry."
        default: {$ref: "#/components/responses/Problem"}

  /v1/sessions/current:
    delete:
      operationId: logOut
      tags: [profile]
      summary: Log out
      responses:
        "204": {description: The session is closed.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/sessions/current/room:
    get:
      operationId: getOwnRoom
      tags: [lobby]
      summary: Ask which room this session is in
      responses:
        "200":
          description: The room.
          content:
            application/json:
              schema:
                type: object
                required: [room]
                properties:
                  room: {type: [string, "null"], description: Its id; null outside all rooms.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/sessions/game/goto:
    post:
      operationId: sendGameToServer
      tags: [lobby]
      summary: Send your running game to a server
      description: |
        For a `companion` session. The player's `game` session gets `goto`. Rejoin checks the server's rank range
        first, and that it has a free seat. It holds none, so the join that follows may still be refused.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [server]
              properties:
                server: {type: string, maxLength: 128, description: The server's id.}
                observer: {type: boolean, default: false, description: An observer needs no free seat.}
      responses:
        "204": {description: The event is in the game's mailbox.}
        "403":
          $ref: "#/components/responses/Problem"
          description: "`rank-not-allowed`, with a `detail` that names the ranks; `forbidden` if the caller is no companion."
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Problem", description: "`conflict`: the player has no `game` session. `full`: the server has no free seat."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/presence:
    put:
      operationId: setPresence
      tags: [profile]
      summary: Set the status that your friends see
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [status]
              properties:
                status: {type: string, enum: [online, away, playing]}
                text: {type: [string, "null"], description: Dropped while the player is muted.}
      responses:
        "204": {description: Set. Friends get `friend.presence`.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/friends:
    get:
      operationId: listFriends
      tags: [profile]
      summary: List your friends and open friend requests
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of friends.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FriendPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/friends/{id}:
    parameters:
      - $ref: "#/components/parameters/Profile"
    put:
      operationId: addFriend
      tags: [profile]
      summary: Ask a player to be your friend, or accept their request
      responses:
        "200":
          description: Where the two now stand.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Friend"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          $ref: "#/components/responses/Problem"
          description: |
            `full`: your friends and your own open requests fill your list, or too many requests wait for the
            other player. `conflict`: you block them.
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: removeFriend
      tags: [profile]
      summary: Decline or withdraw a request, or end a friendship
      responses:
        "204": {description: "Done, or there was nothing between the two."}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/blocks:
    get:
      operationId: listBlocks
      tags: [profile]
      summary: List the players whom you have blocked
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200": {$ref: "#/components/responses/Profiles"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/blocks/{id}:
    parameters:
      - $ref: "#/components/parameters/Profile"
    put:
      operationId: block
      tags: [profile]
      summary: Block a player
      description: |
        Ends any friendship or request between you. Their friend requests, messages, chat and join requests no
        longer reach you. To them, a friend request looks unanswered until you lift the block, which drops it.
      responses:
        "204": {description: Blocked.}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Problem", description: "`full`: you block as many as you may."}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: unblock
      tags: [profile]
      summary: Lift a block
      responses:
        "204": {description: "Lifted, or there was none."}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/messages:
    post:
      operationId: sendMessage
      tags: [profile]
      summary: Send a friend a message
      description: |
        The message is stored in the friend's inbox, and comes to them as a `message` event: now, or at their
        next login if they have no active session. If that reaches no `game` session, their next one gets it too.
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [to, text]
              properties:
                to: {$ref: "#/components/schemas/ProfileId"}
                text: {type: string}
      responses:
        "201":
          description: The message.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Message"}
        "403": {$ref: "#/components/responses/Problem", description: "`forbidden`: the two are not friends."}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listMessages
      tags: [profile]
      summary: Read your inbox
      description: |
        Oldest first. A message stays until it is deleted. The game's file sets the inbox's size; when it is
        full, a new message pushes out the oldest.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of messages.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MessagePage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/messages/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    delete:
      operationId: deleteMessage
      tags: [profile]
      summary: Delete a message from your inbox
      responses:
        "204": {description: "Deleted, or it was not there."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/messages/{id}/read:
    parameters:
      - $ref: "#/components/parameters/Id"
    put:
      operationId: markMessagesRead
      tags: [profile]
      summary: Mark a message, and all older ones in your inbox, as read
      responses:
        "204": {description: "Marked, or there were none."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/invitations:
    post:
      operationId: inviteFriend
      tags: [profile]
      summary: Invite a friend to a server
      description: |
        The friend's active sessions get `invitation`. It is not stored, and counts against the rate of messages.
        It grants nothing: the friend joins as anyone would, so the server's password, ranks and seats still apply.
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [to, server]
              properties:
                to: {$ref: "#/components/schemas/ProfileId"}
                server: {type: string, maxLength: 128, description: "The id of a listed server, whoever hosts it."}
                location:
                  description: Where to go, in the unmodified game's own format. Only with it is a friend in such a game invited.
                  type: string
                  maxLength: 255
      responses:
        "200":
          description: Whether it reached the friend.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/InvitationOutcome"}
        "403": {$ref: "#/components/responses/Problem", description: "`forbidden`: the two are not friends. Or `muted`."}
        "404": {$ref: "#/components/responses/Problem", description: "`not-found`: the server is not listed."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/server-keys:
    post:
      operationId: createServerKey
      tags: [profile]
      summary: Get a key for an unmodified QuakeWorld server
      description: |
        With the lines of `config`, mvdsv lets players log in with tickets from Rejoin. The key counts only from the IP
        address in `address`. Anyone can claim any address, so the listing shows a key's host and ranks only once the
        server has proved that it has that key. See docs/guides/quakeworld.md.
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [address]
              properties:
                address: {$ref: "#/components/schemas/Address", description: Where the server is listed.}
                minRank: {$ref: "#/components/schemas/RankBound"}
                maxRank: {$ref: "#/components/schemas/RankBound"}
      responses:
        "201":
          description: The key, which is not shown again.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NewServerKey"}
        "409":
          $ref: "#/components/responses/Problem"
          description: "`full`: the account has all the keys that it may. `conflict`: this game has no QuakeWorld master."
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listServerKeys
      tags: [profile]
      summary: List your server keys
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of your account's keys, oldest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ServerKeyPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/server-keys/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    patch:
      operationId: updateServerKey
      tags: [profile]
      summary: Set the ranks that a key's server admits
      description: A field that is left out stays as it is, and null removes a bound.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                minRank: {$ref: "#/components/schemas/RankBound"}
                maxRank: {$ref: "#/components/schemas/RankBound"}
      responses:
        "200":
          description: The key as it is now.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ServerKey"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: revokeServerKey
      tags: [profile]
      summary: Revoke a server key
      responses:
        "204": {description: "Revoked, or you have no such key."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/rooms:
    get:
      operationId: listRooms
      tags: [lobby]
      summary: List the rooms
      security: []
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of rooms.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RoomPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/rooms/{id}/members:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: listRoomMembers
      tags: [lobby]
      summary: List the players in a room
      description: Profiles come first, in the order of their ids. Guests in GameSpy's chat follow.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of the room's players.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OccupantPage"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/rooms/{id}/members/me:
    parameters:
      - $ref: "#/components/parameters/Id"
    put:
      operationId: enterRoom
      tags: [lobby]
      summary: Enter a room
      description: |
        A session is in one room at most, so this leaves any other; after a refusal it stays where it was. The
        sessions of one profile share a seat. The other members get `room.joined` when the first of them enters,
        and `room.left` when the last leaves.
      responses:
        "204": {description: You are in the room.}
        "403": {$ref: "#/components/responses/Problem", description: "`rank-not-allowed`."}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Problem", description: "`full`."}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: leaveRoom
      tags: [lobby]
      summary: Leave a room
      responses:
        "204": {description: "You have left, or were not there."}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/rooms/{id}/chat:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      operationId: chat
      tags: [lobby]
      summary: Say something in your room
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [text]
              properties:
                text: {type: string}
      responses:
        "204": {description: "The members get `room.chat`, the sender included."}
        "403": {$ref: "#/components/responses/Problem", description: "`forbidden`: you are not in this room."}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/servers:
    post:
      operationId: registerServer
      tags: [lobby]
      summary: List a server that you host
      description: A session may host several. Each stays listed while its heartbeats come and the session lasts.
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ServerRegistration"}
      responses:
        "201":
          description: The server, and the key of its UDP heartbeats.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OwnServer"}
        "409":
          $ref: "#/components/responses/Problem"
          description: "`full`: the session, its address or the game lists as many servers as it may."
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listServers
      tags: [lobby]
      summary: List servers
      description: "Gives the whole list unless `limit` is set. Send `Accept-Encoding: gzip` to have it compressed."
      security: []
      parameters:
        - name: room
          in: query
          description: Only the servers of this room. An unknown room gets 400.
          schema: {type: string}
        - name: q
          in: query
          description: Only servers that have this text in their name, map or mode, in any letter case. It has no wildcards.
          schema: {type: string, maxLength: 100}
        - name: filter
          in: query
          description: A condition on fields and rules, in GameSpy's SQL-like filter language. See docs/reference/filters.md.
          schema: {type: string}
          example: map = 'Boston' and maxPlayers >= 4
        - name: sort
          in: query
          description: Up to four fields or rule names, separated by commas. A `-` before one sorts it descending.
          schema: {type: string}
          example: -maxPlayers,name
        - name: limit
          in: query
          description: The most items in a page. Unlike other lists, this one has no default and no maximum.
          schema: {type: integer, minimum: 1}
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The servers.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ServerPage"}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/servers.txt:
    get:
      operationId: listServerAddresses
      tags: [lobby]
      summary: List the servers' addresses as plain text
      description: For ezQuake's `url` source. Up to 1,000 servers that show an IPv4 address, the busiest first.
      security: []
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: One `ip:port` on each line.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            text/plain:
              schema: {type: string}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/diagnosis:
    get:
      operationId: diagnoseServers
      tags: [lobby]
      summary: Ask why a server is not listed
      description: |
        For servers of the old protocols, which cannot be sent an error. It tells only of those that have reported from
        the caller's own IP address, and keeps up to 32 verdicts for 30 minutes.
      security: []
      responses:
        "200":
          description: The latest verdict on each server, by port. None means that no report has been dealt with.
          content:
            application/json:
              schema:
                type: object
                required: [ip, servers]
                properties:
                  ip: {type: string, description: The caller's address as Rejoin sees it.}
                  servers:
                    type: array
                    items:
                      type: object
                      required: [protocol, port, verdict, detail, at]
                      properties:
                        protocol: {type: string, enum: [gamespy, quakeworld]}
                        port: {type: integer, description: "The port that its reports come from, or 0 for a refused key whose server is unknown."}
                        verdict:
                          type: string
                          description: More may be added.
                          examples: [listed, no-answer, private-address, wrong-key, delisted, full, shut-down, no-heartbeat, key-refused, login-refused]
                        detail: {type: string, description: A sentence for the host.}
                        at: {type: string, format: date-time}
        default: {$ref: "#/components/responses/Problem"}

  /v1/servers/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getServer
      tags: [lobby]
      summary: Read a server
      security: []
      responses:
        "200": {$ref: "#/components/responses/Server"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      operationId: updateServer
      tags: [lobby]
      summary: Send a heartbeat, with any changes
      description: |
        Send one each minute, and one whenever something changes; `{}` will do. A server that misses three is
        delisted. After a 404, register it again, which gives it a new id. Only the session that registered a
        server may change it. Its address follows the IP address of the latest heartbeat.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ServerUpdate"}
      responses:
        "200": {$ref: "#/components/responses/Server"}
        "403": {$ref: "#/components/responses/NotTheHost"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          $ref: "#/components/responses/Problem"
          description: "`full`: the host has moved to an address that lists as many servers as it may."
        "503":
          $ref: "#/components/responses/Problem"
          description: "`unavailable`: the frags may not be recorded. Send them again, with the same `sequence`."
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: delistServer
      tags: [lobby]
      summary: Delist a server
      responses:
        "204": {description: Delisted.}
        "403": {$ref: "#/components/responses/NotTheHost"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/servers/{id}/joins:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      operationId: requestJoin
      tags: [lobby]
      summary: Ask to join a server
      description: |
        Rejoin checks the server's rank range and that it has a free seat, and then sends the host
        `join.requested`. The outcome comes as `join.answered`, possibly before this call's own reply.

        For a QuakeWorld server with a [key](#operation/createServerKey), Rejoin answers at once. The reply and the event
        then have a `login` and a `ticket`. Once connected, the player types `cmd login LOGIN`, waits for the server's
        answer, and types `cmd login-response TICKET`.
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/JoinRequest"}
      responses:
        "202":
          description: The request is on its way.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Join"}
        "403": {$ref: "#/components/responses/Problem", description: "`rank-not-allowed`; or `muted`, for a server with `login: true`."}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          $ref: "#/components/responses/Problem"
          description: |
            `full`; or `conflict` for a server that this session hosts, and for one of an old protocol without a
            key, which is joined by its address.
        default: {$ref: "#/components/responses/Problem"}

  /v1/joins/{id}/answer:
    parameters:
      - $ref: "#/components/parameters/Id"
    put:
      operationId: answerJoin
      tags: [lobby]
      summary: Admit or refuse a player
      description: |
        The host may refuse anyone, whatever checks they have passed. Silence for 15 s is a refusal with the
        reason `timeout`. Giving the same answer again changes nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [accept]
              properties:
                accept: {type: boolean}
                reason: {type: [string, "null"], description: Passed on to the joiner.}
      responses:
        "204": {description: Both sides get `join.answered`.}
        "403": {$ref: "#/components/responses/NotTheHost"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Problem", description: "`conflict`: the join has a different answer."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/mvdsv/Authentication/GenerateChallenge:
    post:
      operationId: mvdsvChallenge
      tags: [lobby]
      summary: Begin a login on mvdsv
      description: mvdsv sends this when a player types `cmd login`. See docs/protocols/quakeworld.md.
      security: []
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [authKey, userName]
              properties:
                authKey: {type: string, description: A server key.}
                userName: {type: string, description: The `login` of the player's join.}
      responses:
        "200":
          description: "The lines `Result:Success` and `Challenge:`."
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/MvdsvRefusal"}

  /v1/mvdsv/Authentication/VerifyResponse:
    post:
      operationId: mvdsvLogin
      tags: [lobby]
      summary: Use a ticket on mvdsv
      description: mvdsv sends this when a player types `cmd login-response`.
      security: []
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [authKey, challenge, response]
              properties:
                authKey: {type: string, description: A server key.}
                challenge: {type: string, description: As it was given.}
                response: {type: string, description: The `ticket` of the player's join.}
      responses:
        "200":
          description: "The lines `Result:Success`, `Login:`, `Alias:`, `Flag:` and `Confirmation:`."
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/MvdsvRefusal"}

  /v1/mvdsv/ServerApi/Checkin:
    post:
      operationId: mvdsvCheckIn
      tags: [lobby]
      summary: Check a server key
      description: mvdsv sends this every minute while no match runs.
      security: []
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [authKey]
              properties:
                authKey: {type: string, description: A server key.}
      responses:
        "200":
          description: "The line `Result:Success`."
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/MvdsvRefusal"}

  /v1/nat/{join}/candidates:
    parameters:
      - {name: join, in: path, required: true, description: The id of an accepted join., schema: {type: string}}
    put:
      operationId: sendCandidates
      tags: [natneg]
      summary: Tell the other side of a join where to reach you
      description: |
        Only for the two sessions of an accepted join. Give your LAN address and your public one. Learn the
        public one with a standard STUN binding request (RFC 8489) to an address in `stun` of `/v1/game`,
        sent from the very socket that you will play on.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [candidates]
              properties:
                candidates: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Address"}}
      responses:
        "204": {description: The other side gets `nat.candidates`.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/nat/{join}/relay:
    parameters:
      - {name: join, in: path, required: true, description: The id of an accepted join., schema: {type: string}}
    post:
      operationId: requestRelay
      tags: [natneg]
      summary: Get a relay to the other side of a join
      description: |
        Only for the two sessions of an accepted join. Repeated or simultaneous requests give the same relay for as
        long as it runs. To bind, send the ticket's ASCII bytes to the address as a datagram, and get a challenge;
        send that back unchanged, and get the ticket. These datagrams are never forwarded. From then on yours pass
        to the other side unchanged. Bind again if your address changes.
      responses:
        "200":
          description: Your way in. The other side gets its own in `nat.relay`.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Relay"}
        "429": {$ref: "#/components/responses/Problem", description: "`rate-limited`: too many requests, or too many open relays."}
        "503": {$ref: "#/components/responses/Problem", description: "`unavailable`: no port is free."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/matches:
    post:
      operationId: startMatch
      tags: [match]
      summary: Start a match
      description: |
        The caller is its host. A host who plays must be among the `players`, and counts as confirmed.
        The players get `match.started`.
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MatchRequest"}
      responses:
        "201": {$ref: "#/components/responses/Match"}
        "404": {$ref: "#/components/responses/Problem", description: "`not-found`: a listed profile does not exist."}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listMatches
      tags: [match]
      summary: List a player's matches
      description: Those in which the player is confirmed, newest first.
      security: []
      parameters:
        - {name: profile, in: query, required: true, schema: {$ref: "#/components/schemas/ProfileId"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of matches.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MatchPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/matches/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getMatch
      tags: [match]
      summary: Read a match
      security: []
      responses:
        "200": {$ref: "#/components/responses/Match"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/matches/{id}/confirmation:
    parameters:
      - $ref: "#/components/parameters/Id"
    put:
      operationId: confirmMatch
      tags: [match]
      summary: Confirm that you are in a match
      description: A player's score counts only if they confirm before the result is in.
      responses:
        "200": {$ref: "#/components/responses/Match"}
        "403": {$ref: "#/components/responses/Problem", description: "`forbidden`: the match does not list you."}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Problem", description: "`conflict`: the match is no longer open."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/matches/{id}/cancellation:
    parameters:
      - $ref: "#/components/parameters/Id"
    put:
      operationId: cancelMatch
      tags: [match]
      summary: End a match without a result
      description: |
        The host cancels at once. A confirmed player may ask while the host has no session: the match is then
        cancelled two minutes later, unless the host is online again or has reported. A match that nobody ends
        expires, by default after 24 hours.

        Either way it becomes `unranked`, with the `reason` `cancelled` or `expired`, and the host and the confirmed
        players get `match.finished`. Asking again changes nothing.
      responses:
        "200": {$ref: "#/components/responses/Match"}
        "202": {$ref: "#/components/responses/Match", description: "The match is still open, while the host has time to come back."}
        "403": {$ref: "#/components/responses/Problem", description: "`forbidden`: you are neither its host nor a confirmed player."}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Problem", description: "`conflict`: the host is online, or the match has a result or was voided."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/matches/{id}/result:
    parameters:
      - $ref: "#/components/parameters/Id"
    put:
      operationId: reportResult
      tags: [match]
      summary: Report a match's result
      description: |
        Only confirmed players count. The match ends `unranked`, with a `reason`, if:

        - fewer than two accounts count;
        - the game does not rank its level, or the mode that was given;
        - a score is past the game's cap; or
        - every player is past the pace, by default three ranked matches in 90 seconds. If only some are,
          their scores are not `counted`.

        A match that changes no rating is still `ranked` if a board of the game takes one of its rows, as one with
        `minPlayers: 1` takes a solo lap. Such matches have a pace of their own, by default 15 in 90 seconds.

        The confirmed players get `match.finished`. Sending the same result again changes nothing. A score for
        a player whom the match does not list gets 400, and leaves the match open.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ResultRequest"}
      responses:
        "200": {$ref: "#/components/responses/Match"}
        "403": {$ref: "#/components/responses/NotTheHost"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Problem", description: "`conflict`: the match has a different result, or has ended without one."}
        default: {$ref: "#/components/responses/Problem"}

  /v1/mvdsv/ServerApi/UploadGameStats:
    post:
      operationId: mvdsvUploadStats
      tags: [match]
      summary: Upload a match from KTX
      description: mvdsv sends this when KTX ends a match. A repeat changes nothing. See docs/protocols/quakeworld.md.
      security: []
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [authKey, file]
              properties:
                authKey: {type: string, description: A server key.}
                file: {type: string, description: "KTX's stats, in JSON."}
              additionalProperties:
                type: string
                description: "`logins[N].token` is the `Confirmation:` of a player's login."
      responses:
        "200":
          description: "The line `Result:Success`, then `Match:` and `Broadcast:`, or `Message:` if nothing was recorded."
          content:
            text/plain:
              schema: {type: string}
        "413":
          $ref: "#/components/responses/MvdsvRefusal"
          description: "The body is over `rejoin.limits.stats-upload-bytes`."
        default: {$ref: "#/components/responses/MvdsvRefusal"}

  /v1/storage/{profile}:
    parameters:
      - $ref: "#/components/parameters/StorageOwner"
    get:
      operationId: listStoredItems
      tags: [match]
      summary: List a player's stored items
      description: In the byte order of their keys. Others see only public items, and an unknown profile has none.
      security: [{}, {session: []}]
      parameters:
        - {name: prefix, in: query, description: Only keys that start with this., schema: {type: string, maxLength: 128}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of items.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StoredItemPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/storage/{profile}/{key}:
    parameters:
      - $ref: "#/components/parameters/StorageOwner"
      - name: key
        in: path
        required: true
        description: Such as `slot1.sav`. Letter case counts, and no dot may follow another.
        schema: {type: string, pattern: "^[A-Za-z0-9_-][A-Za-z0-9_.-]{0,127}$"}
    get:
      operationId: getStoredItem
      tags: [match]
      summary: Read a stored item
      description: |
        A public item needs no session, but a token that is sent must be good. While a player is banned or muted,
        their public items count as private.
      security: [{}, {session: []}]
      parameters:
        - $ref: "#/components/parameters/IfMatch"
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The bytes as they were stored.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/octet-stream: {}
        "304": {$ref: "#/components/responses/NotModified"}
        "404": {$ref: "#/components/responses/Problem", description: "`not-found`: there is no such item, or it is another's private one."}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: putStoredItem
      tags: [match]
      summary: Store a save, a ghost or other bytes
      description: |
        Replaces the item, and gives it a new ETag. `limits` in `/v1/game` has `storageItemBytes`,
        `storageItemsPerAccount` and `storageBytesPerAccount`.
      parameters:
        - name: public
          in: query
          description: Whether anyone may read it. Each write says so anew.
          schema: {type: boolean, default: false}
        - $ref: "#/components/parameters/IfMatch"
        - {name: If-None-Match, in: header, description: "`*` to write only if the key has no item.", schema: {type: string}}
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        description: Any bytes, or none. Their `Content-Type` is ignored.
        content:
          application/octet-stream: {}
      responses:
        "200":
          description: It is stored.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StoredItem"}
        "403": {$ref: "#/components/responses/Problem", description: "`forbidden`: the profile is not the caller's."}
        "409": {$ref: "#/components/responses/Problem", description: "`full`: the account or the game has no room. `detail` names the limit."}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "413": {$ref: "#/components/responses/Problem", description: "`too-large`: the body is past `storageItemBytes`."}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteStoredItem
      tags: [match]
      summary: Delete a stored item
      parameters:
        - $ref: "#/components/parameters/IfMatch"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "204": {description: "Deleted, or it was not there."}
        "403": {$ref: "#/components/responses/Problem", description: "`forbidden`: the profile is not the caller's."}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/stats/{profileId}:
    parameters:
      - {name: profileId, in: path, required: true, schema: {$ref: "#/components/schemas/ProfileId"}}
    get:
      operationId: getStats
      tags: [match]
      summary: Read a player's rating and bests
      description: Reflects every result that has been acknowledged.
      security: []
      responses:
        "200":
          description: The stats.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Stats"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/reports:
    post:
      operationId: report
      tags: [profile]
      summary: Report a player, a guest, a server or a score to the moderators
      description: >-
        Rejoin attaches the recent chat itself, and the messages between the two players. The reported player is never
        told. A repeat while the first report is open adds its lines to that one. A muted player may report too.
        The answer is 404 for a server that is no longer listed, and for a guest who has left and has not lately spoken.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReportRequest"}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/reports:
    get:
      operationId: listReports
      tags: [profile]
      x-role: moderator
      summary: List the open reports, oldest first, or the closed ones, newest first
      description: >-
        Nobody gets a report about their own account, and a moderator none about an admin. The same holds for a guest
        or a server without a host at their addresses.
      parameters:
        - {name: state, in: query, schema: {type: string, enum: [open, closed], default: open}}
        - {name: profile, in: query, description: "Only those about this profile, its servers and its scores.", schema: {$ref: "#/components/schemas/ProfileId"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of reports, without their lines.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReportPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/reports/{id}:
    get:
      operationId: getReport
      tags: [profile]
      x-role: moderator
      summary: Get a report with its chat lines
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200":
          description: The report.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReportWithLines"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/reports/{id}/outcome:
    put:
      operationId: closeReport
      tags: [profile]
      x-role: moderator
      summary: Close a report
      description: It imposes nothing by itself. The answer is 409 if the report has been closed otherwise.
      parameters:
        - $ref: "#/components/parameters/Id"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CloseReportRequest"}
      responses:
        "200":
          description: The closed report.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Report"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/accounts:
    get:
      operationId: listAccounts
      tags: [profile]
      x-role: moderator
      summary: List accounts, the newest first
      parameters:
        - {name: sharingWith, in: query, description: "Only the other accounts that have logged in from an address of this profile's account.", schema: {$ref: "#/components/schemas/ProfileId"}}
        - {name: address, in: query, description: "Only those that have logged in from this IP address.", schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of accounts.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccountPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/profiles/{id}:
    parameters:
      - $ref: "#/components/parameters/Profile"
    get:
      operationId: getPlayerHistory
      tags: [profile]
      x-role: moderator
      summary: Read a player's history
      description: >-
        Past sanctions are in `/v1/moderation/audit`, and matches in `/v1/moderation/matches`. Both take `profile`.
      responses:
        "200":
          description: The player.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayerHistory"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/profiles/{id}/name:
    parameters:
      - $ref: "#/components/parameters/Profile"
    put:
      operationId: renamePlayer
      tags: [profile]
      x-role: moderator
      summary: Rename a player
      description: >-
        Until `until`, the account can neither rename a profile nor add one.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RenameRequest"}
      responses:
        "200":
          description: The new name.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Renaming"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/sessions:
    get:
      operationId: listSessions
      tags: [profile]
      x-role: moderator
      summary: List the open sessions
      parameters:
        - {name: profile, in: query, description: "Only those of this profile's account.", schema: {$ref: "#/components/schemas/ProfileId"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of sessions.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OpenSessionPage"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: kickPlayer
      tags: [profile]
      x-role: moderator
      summary: Close all sessions of a player's account
      description: >-
        They may log in again.
      parameters:
        - {name: profile, in: query, required: true, schema: {$ref: "#/components/schemas/ProfileId"}}
        - {name: reason, in: query, description: "For the audit log.", schema: {type: string}}
      responses:
        "200":
          description: How many were closed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ClosedSessions"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/sessions/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    delete:
      operationId: kickSession
      tags: [profile]
      x-role: moderator
      summary: Close one session
      parameters:
        - {name: reason, in: query, description: "For the audit log.", schema: {type: string}}
      responses:
        "200":
          description: How many were closed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ClosedSessions"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/bans:
    get:
      operationId: listBans
      tags: [profile]
      x-role: moderator
      summary: List the bans in force
      parameters:
        - {name: profile, in: query, description: "Only that of this profile's account.", schema: {$ref: "#/components/schemas/ProfileId"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of bans.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SanctionPage"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: imposeBan
      tags: [profile]
      x-role: moderator
      summary: Ban an account or an address range
      description: >-
        It replaces an earlier ban of the same target. To ban a guest, ban their `address`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SanctionRequest"}
      responses:
        "200":
          description: The ban.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Sanction"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: liftBan
      tags: [profile]
      x-role: moderator
      summary: Lift a ban
      description: >-
        Give `profile`, or exactly the `address` of the ban.
      parameters:
        - {name: profile, in: query, schema: {$ref: "#/components/schemas/ProfileId"}}
        - {name: address, in: query, schema: {type: string}}
        - {name: reason, in: query, description: "For the audit log.", schema: {type: string}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/mutes:
    get:
      operationId: listMutes
      tags: [profile]
      x-role: moderator
      summary: List the mutes in force
      parameters:
        - {name: profile, in: query, description: "Only that of this profile's account.", schema: {$ref: "#/components/schemas/ProfileId"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of mutes.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SanctionPage"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: imposeMute
      tags: [profile]
      x-role: moderator
      summary: Mute an account or an address range
      description: >-
        It replaces an earlier mute of the same target. A muted range silences its guests only.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SanctionRequest"}
      responses:
        "200":
          description: The mute.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Sanction"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: liftMute
      tags: [profile]
      x-role: moderator
      summary: Lift a mute
      description: >-
        Give `profile`, or exactly the `address` of the mute.
      parameters:
        - {name: profile, in: query, schema: {$ref: "#/components/schemas/ProfileId"}}
        - {name: address, in: query, schema: {type: string}}
        - {name: reason, in: query, description: "For the audit log.", schema: {type: string}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/online:
    get:
      operationId: listOnline
      tags: [lobby]
      x-role: moderator
      summary: List who is connected
      description: >-
        A person has one item for each active session, GameSpy chat connection and login on a QuakeWorld server.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of connections.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ConnectionPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/chat-users:
    get:
      operationId: listChatUsers
      tags: [lobby]
      x-role: moderator
      summary: List who is in GameSpy's chat
      parameters:
        - {name: nick, in: query, description: "Only this one, or else 404.", schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of chat users.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ChatUserPage"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: kickChatUser
      tags: [lobby]
      x-role: moderator
      summary: Put someone out of GameSpy's chat
      parameters:
        - {name: nick, in: query, required: true, schema: {type: string}}
        - {name: reason, in: query, description: "For the audit log.", schema: {type: string}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/servers:
    get:
      operationId: listServersWithOrigins
      tags: [lobby]
      x-role: moderator
      summary: List the servers with their addresses
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of servers.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ModeratedServerPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/servers/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    delete:
      operationId: delistServerAsModerator
      tags: [lobby]
      x-role: moderator
      summary: Keep a server off the list for an hour
      parameters:
        - {name: reason, in: query, description: "For the audit log.", schema: {type: string}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/matches:
    get:
      operationId: listMatchesWithHosts
      tags: [match]
      x-role: moderator
      summary: List matches with their hosts' addresses
      description: >-
        The newest first.
      parameters:
        - {name: profile, in: query, description: "Only those that this profile hosted or confirmed.", schema: {$ref: "#/components/schemas/ProfileId"}}
        - {name: address, in: query, description: "Only those hosted from this address or range.", schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of matches.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ModeratedMatchPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/matches/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    delete:
      operationId: voidMatch
      tags: [match]
      x-role: moderator
      summary: Void a match
      description: >-
        It cannot be undone.
      parameters:
        - {name: reason, in: query, description: "For the audit log.", schema: {type: string}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/voided-matches:
    post:
      operationId: voidMatches
      tags: [match]
      x-role: moderator
      summary: Void all matches of a profile or an address range
      description: >-
        It cannot be undone. After a 503, send it again for the rest.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/VoidMatchesRequest"}
      responses:
        "200":
          description: What was voided.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/VoidedMatches"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/frags:
    get:
      operationId: listFrags
      tags: [match]
      x-role: moderator
      summary: List the frags that earned rating
      description: >-
        The newest first.
      parameters:
        - {name: host, in: query, schema: {$ref: "#/components/schemas/ProfileId"}}
        - {name: killer, in: query, schema: {$ref: "#/components/schemas/ProfileId"}}
        - {name: victim, in: query, schema: {$ref: "#/components/schemas/ProfileId"}}
        - {name: since, in: query, schema: {$ref: "#/components/schemas/Time"}}
        - {name: until, in: query, schema: {$ref: "#/components/schemas/Time"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of rows.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FragRowPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/voided-frags:
    post:
      operationId: voidFrags
      tags: [match]
      x-role: moderator
      summary: Void the frags that fit all that is given
      description: >-
        It cannot be undone. A moderator's request leaves an admin's own frags alone.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/VoidFragsRequest"}
      responses:
        "200":
          description: What was voided.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/VoidedFrags"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/storage/{id}:
    get:
      operationId: listPublicItems
      tags: [match]
      x-role: moderator
      summary: List a player's public stored items
      parameters:
        - $ref: "#/components/parameters/Profile"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of items.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StoredItemPage"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deletePublicItem
      tags: [match]
      x-role: moderator
      summary: Delete a player's public stored item
      description: A private item gets the same 404 as one that does not exist.
      parameters:
        - $ref: "#/components/parameters/Profile"
        - {name: key, in: query, required: true, schema: {type: string}}
        - {name: reason, in: query, description: "For the audit log.", schema: {type: string}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/audit:
    get:
      operationId: listAudit
      tags: [motd]
      x-role: moderator
      summary: Read the audit log
      description: >-
        The latest first.
      parameters:
        - {name: action, in: query, description: "One or more, with commas between them.", schema: {type: string}}
        - {name: target, in: query, schema: {type: string}}
        - {name: actor, in: query, schema: {type: string}}
        - {name: profile, in: query, description: "One or more ids, with commas between them: as the target, or as the host or a player of what was delisted or voided.", schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of entries.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AuditPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/population:
    get:
      operationId: listPopulation
      tags: [motd]
      x-role: moderator
      summary: Read the history of players and servers
      description: >-
        Every hour of the last days in one page, the oldest first and the present one last. Rejoin counts every minute,
        and keeps each hour's peaks for 90 days. An hour in which it did not run has zeros.
      parameters:
        - {name: days, in: query, schema: {type: integer, minimum: 1, maximum: 90, default: 28}}
      responses:
        "200":
          description: The hours.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PopulationPage"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/motd:
    put:
      operationId: setMotd
      tags: [motd]
      x-role: admin
      summary: Set the message of the day
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TextRequest"}
      responses:
        "200":
          description: The message.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Motd"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: resetMotd
      tags: [motd]
      x-role: admin
      summary: Go back to the game file's message of the day
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/availability:
    put:
      operationId: setAvailability
      tags: [motd]
      x-role: admin
      summary: Start or end maintenance
      description: >-
        Any status but `available` closes the `game` sessions, and refuses all logins but those of role holders as a
        `companion`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AvailabilityRequest"}
      responses:
        "200":
          description: The new availability.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Availability"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/moderation/notices:
    post:
      operationId: sendNotice
      tags: [motd]
      x-role: admin
      summary: Send a notice to everyone who is online
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TextRequest"}
      responses:
        "200":
          description: It is sent.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SentNotice"}
        default: {$ref: "#/components/responses/Problem"}

  /hs_at.txt:
    get:
      operationId: getTopScores
      tags: [match]
      summary: Read the all-time top scores as a retail game does
      security: []
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200": {$ref: "#/components/responses/TopList"}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}

  /bc_at.txt:
    get:
      operationId: getTopCombos
      tags: [match]
      summary: Read the all-time top combos as a retail game does
      security: []
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200": {$ref: "#/components/responses/TopList"}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}

  /hs_mo.txt:
    get:
      operationId: getMonthlyTopScores
      tags: [match]
      summary: Read the month's top scores as a retail game does
      security: []
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200": {$ref: "#/components/responses/TopList"}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}

  /bc_mo.txt:
    get:
      operationId: getMonthlyTopCombos
      tags: [match]
      summary: Read the month's top combos as a retail game does
      security: []
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200": {$ref: "#/components/responses/TopList"}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}

  /ratings.txt:
    get:
      operationId: getTopRatings
      tags: [match]
      summary: Read the top ratings as a retail game does
      security: []
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200": {$ref: "#/components/responses/TopList"}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/boards/{board}/friends:
    parameters:
      - $ref: "#/components/parameters/Board"
    get:
      operationId: getBoardAmongFriends
      tags: [profile]
      summary: Read a leaderboard among friends
      description: It has only the caller and their friends, and a `position` is among them.
      parameters:
        - $ref: "#/components/parameters/BoardLevel"
        - $ref: "#/components/parameters/Period"
        - $ref: "#/components/parameters/Around"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of the board.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BoardPage"}
        "404":
          $ref: "#/components/responses/Problem"
          description: "`not-found`: the game has no such board or level, or the player of `around` is not on the board."
        default: {$ref: "#/components/responses/Problem"}

  /v1/boards/{board}:
    parameters:
      - $ref: "#/components/parameters/Board"
    get:
      operationId: getBoard
      tags: [match]
      summary: Read a leaderboard
      description: |
        Best first. The earlier of two equal values stands higher, as does the lower id of two equal ratings. A board
        that is still being filled from the stored matches answers 503. docs/reference/boards.md says what counts.
      security: []
      parameters:
        - $ref: "#/components/parameters/BoardLevel"
        - $ref: "#/components/parameters/Period"
        - $ref: "#/components/parameters/Around"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/After"
      responses:
        "200":
          description: A page of the board.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BoardPage"}
        "404":
          $ref: "#/components/responses/Problem"
          description: "`not-found`: the game has no such board or level, or the player of `around` is not on the board."
        default: {$ref: "#/components/responses/Problem"}

components:
  securitySchemes:
    session:
      type: http
      scheme: bearer
      description: The token from `POST /v1/sessions`. It works only in the game that issued it.

  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
    Profile: {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/ProfileId"}}
    Board:
      name: board
      in: path
      required: true
      description: "`rating`, or the id of one of the `boards` of `GET /v1/game`, such as `score`."
      schema: {type: string}
    BoardLevel:
      name: level
      in: query
      description: See "Levels". A board that is `perLevel` needs it, and the others take none.
      schema: {type: string}
    Period:
      name: period
      in: query
      description: |
        `all`, `month` or `week` for the current one, a month such as `2026-12`, or an ISO week such as `2026-W07`.
        Both are in UTC. The `rating` board has only `all`.
      schema: {type: string, default: all, pattern: '^(all|month|week|\d{4}-W?\d{2})$'}
    Around:
      name: around
      in: query
      description: |
        Centres the page on this player. Near either end of the board, the page shifts so as to stay full.
        With `after`, it has no effect.
      schema: {$ref: "#/components/schemas/ProfileId"}
    Limit:
      name: limit
      in: query
      description: The most items in a page.
      schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
    After:
      name: after
      in: query
      description: The previous page's `next`. A malformed one gets 400.
      schema: {type: string}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: Printable ASCII, such as a UUID. Make one for each action, and send it with every try.
      schema: {type: string, pattern: "^[ -~]{1,128}$"}
    StorageOwner:
      name: profile
      in: path
      required: true
      description: A profile's id, or `me` for the caller's.
      schema: {type: string, pattern: "^(me|[0-9]+)$"}
    IfMatch:
      name: If-Match
      in: header
      description: The `ETag` that the item must have, with its quotes, or `*` for any.
      schema: {type: string, maxLength: 1024}
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: The `ETag` of the copy that you have.
      schema: {type: string}

  headers:
    ETag:
      description: Names this version of the response.
      schema: {type: string}

  responses:
    Problem:
      description: An error. See "Errors" for the codes that any route can give.
      headers:
        Retry-After:
          description: With 429 and 503, the seconds to wait before trying again.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    MvdsvRefusal:
      description: "A refusal as mvdsv reads it: the lines `Result:Failure` and `Message:`, which names the cause. An upload also gets `Broadcast:`."
      content:
        text/plain:
          schema: {type: string}
    NotFound:
      description: "`not-found`: nothing has the id in the path."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotTheHost:
      description: "`forbidden`: the caller is not the host. A server's host is the session that registered it."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    WrongPassword:
      description: "`bad-credentials` for a wrong password, after which the session is still open; or `no-session`."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    LinkRequested:
      description: A link will be mailed if there is someone to mail it to, within the operator's limits on mail. The answer never says which.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/LinkRequested"}
    PreconditionFailed:
      description: "`precondition-failed`: the item is not as the request expects, and nothing was changed."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotModified:
      description: Your copy is current.
    OwnProfile:
      description: Your profile.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/OwnProfile"}
    OwnProfileWithRole:
      description: Your profile, and your role in this game.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/OwnProfileWithRole"}
    Profiles:
      description: A page of profiles.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ProfilePage"}
    Server:
      description: The server.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Server"}
    TopList:
      description: Lines of `value:rating:name` in Latin-1, as gamespy-stats.md describes. A game without the format `top-lists` gives 404.
      headers:
        ETag: {$ref: "#/components/headers/ETag"}
      content:
        text/plain:
          schema: {type: string}
    Match:
      description: The match.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Match"}

  schemas:
    # Shared values

    ProfileId: {type: integer, format: int32, minimum: 1, maximum: 2147483647}
    Password: {type: string, format: password}
    NewPassword: {type: string, format: password, minLength: 8}
    Time: {type: string, format: date-time}
    Address:
      type: string
      pattern: '^(\d{1,3}(\.\d{1,3}){3}|\[[0-9A-Fa-f:.]+\]):\d{1,5}$'
      examples: ["192.0.2.7:5150", "[2001:db8::7]:5150"]
    Checksum:
      type: string
      pattern: "^0x[0-9a-f]{8}$"
      examples: ["0x2a179957"]
    Pairs:
      type: object
      additionalProperties: {type: string}
    PairChanges:
      description: Merged into the present pairs. A null value removes its pair.
      type: object
      additionalProperties: {type: [string, "null"]}
    Next:
      description: The `after` of the following page; null on the last.
      type: [string, "null"]
    Player:
      description: A player's id and name. Some uses add more of the profile.
      type: object
      required: [id, name]
      properties:
        id: {$ref: "#/components/schemas/ProfileId"}
        name: {type: string}
    RoomPlayer:
      description: As `Player`, but a guest in GameSpy's chat has a null id, and a name that ends in ` (guest)`.
      type: object
      required: [id, name]
      properties:
        id: {type: [integer, "null"], format: int32, minimum: 1}
        name: {type: string}
    CloseReason:
      type: string
      enum: [replaced, logout, expired, kicked, banned, maintenance]
    Problem:
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code:
          type: string
          enum: [invalid, bad-credentials, no-session, forbidden, banned, muted, rank-not-allowed, not-found, unknown-game,
                 method-not-allowed, email-taken, full, conflict, no-mail, link-expired,
                 precondition-failed, too-large, rate-limited, unavailable]
        detail: {type: string}
        sanction:
          description: With `banned` and `muted`. Otherwise absent.
          type: object
          required: [reason, until]
          properties:
            reason: {type: string, description: "The admin's words, to be shown to the player."}
            until: {type: [string, "null"], format: date-time, description: Null if it has no end.}
        session:
          description: The id of the token's session, if it was closed recently. Otherwise absent.
          type: string
        reason:
          $ref: "#/components/schemas/CloseReason"
          description: Why that session was closed. Absent when `session` is.
        roleProblem:
          $ref: "#/components/schemas/RoleProblemCode"
          description: On the 403 for a role that is held and cannot be used. Otherwise absent.
        availability:
          description: On the 503 for a login to a game that is not available. Otherwise absent.
          type: string
          enum: [maintenance, retired]

    # Status

    Availability:
      type: object
      required: [status, message, until]
      properties:
        status: {type: string, enum: [available, maintenance, retired]}
        message: {type: [string, "null"], description: For the player.}
        until: {type: [string, "null"], format: date-time, description: When the game should be back.}
    Motd:
      type: object
      required: [text, updatedAt]
      properties:
        text: {type: string}
        updatedAt: {type: [string, "null"], format: date-time}
    Game:
      type: object
      required: [id, name, levels, boards, maxRating, ranks, rankStarts, stun, ports, gamespyHostnames, contact, sendsMail, limits]
      properties:
        id: {type: string}
        name: {type: string}
        levels:
          description: In the game's own order.
          type: array
          items:
            type: object
            required: [id, name, script, checksum]
            properties:
              id: {type: string, description: What a request calls it. That is its script if it has one.}
              name: {type: string}
              script: {type: string, description: The same as `id`.}
              checksum: {$ref: "#/components/schemas/Checksum"}
        boards:
          description: The boards over stats. Every game also has the board `rating`.
          type: array
          items:
            type: object
            required: [id, name, stat, order, keep, perLevel, minPlayers]
            properties:
              id: {type: string}
              name: {type: string}
              stat: {type: string}
              order: {type: string, enum: [descending, ascending]}
              keep: {type: string, enum: [best, sum, latest]}
              perLevel: {type: boolean}
              minPlayers: {type: integer}
        maxRating: {type: integer}
        ranks:
          description: The names of the ranks. A profile's `rank` is an index into this list.
          type: array
          items: {type: string}
        rankStarts:
          description: The rating at which each of the `ranks` begins.
          type: array
          items: {type: integer}
        stun:
          description: Where to send STUN binding requests, over UDP.
          type: array
          items: {$ref: "#/components/schemas/Address"}
        ports:
          type: object
          description: The ports of the game's other protocols that are open, by the names of their settings.
          additionalProperties: {type: integer}
          examples: [{heartbeats: 27001, gamespy-chat: 6667}]
        gamespyHostnames:
          type: array
          description: The DNS names that must lead here for the unmodified game to work. Empty if it never used GameSpy.
          items: {type: string}
        contact:
          type: [string, "null"]
          description: The email address or http(s) URL at which players reach the operator.
        sendsMail: {type: boolean, description: "Whether passwords can be reset, and emails verified or taken back, by mail."}
        limits:
          description: The lengths and counts that a client must keep within, by name.
          type: object
          additionalProperties: {type: integer}
    GameSummary:
      type: object
      required: [id, name, url, playersOnline]
      properties:
        id: {type: string}
        name: {type: string}
        url: {type: string, description: The game's base URL.}
        playersOnline:
          description: People who are logged in, in GameSpy chat or on a listed server. docs/guides/playing.md says how each counts once.
          type: integer
        imported: {type: boolean, description: "It comes from another master's table, not from a game file."}
    GamePage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/GameSummary"}}
        next: {$ref: "#/components/schemas/Next"}

    # Moderation

    Role:
      description: Null for a mere player.
      enum: [moderator, admin, null]
    RoleProblemCode:
      type: string
      enum: [banned, muted, password-exposed, password-unconfirmed, old-session]
    OwnProfileWithRole:
      allOf:
        - $ref: "#/components/schemas/OwnProfile"
        - type: object
          required: [role, roleProblem]
          properties:
            role: {$ref: "#/components/schemas/Role"}
            roleProblem: {oneOf: [{$ref: "#/components/schemas/RoleProblem"}, {type: "null"}]}
    RoleProblem:
      description: Why a role that is held cannot be used.
      type: object
      required: [code, detail]
      properties:
        code: {$ref: "#/components/schemas/RoleProblemCode"}
        detail: {type: string, description: "The cause and what to do, for its holder."}
    Account:
      type: object
      required: [id, profiles, createdAt, addresses, role, banned, muted]
      properties:
        id: {type: integer}
        profiles: {type: array, items: {$ref: "#/components/schemas/Player"}}
        createdAt: {$ref: "#/components/schemas/Time"}
        addresses: {type: array, items: {type: string}, description: The last 10 that it logged in from. The latest is first.}
        role: {$ref: "#/components/schemas/Role"}
        banned: {type: boolean}
        muted: {type: boolean}
    AccountPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Account"}}
        next: {$ref: "#/components/schemas/Next"}
    FormerName:
      type: object
      required: [name, until]
      properties:
        name: {type: string}
        until: {$ref: "#/components/schemas/Time"}
    PlayerHistory:
      allOf:
        - $ref: "#/components/schemas/Profile"
        - type: object
          required: [account, formerNames, nameLockedUntil, ban, mute]
          properties:
            account: {$ref: "#/components/schemas/Account"}
            formerNames: {type: array, items: {$ref: "#/components/schemas/FormerName"}}
            nameLockedUntil: {type: [string, "null"], format: date-time}
            ban: {oneOf: [{$ref: "#/components/schemas/Sanction"}, {type: "null"}]}
            mute: {oneOf: [{$ref: "#/components/schemas/Sanction"}, {type: "null"}]}
    RenameRequest:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        reason: {type: string, description: "For the audit log."}
        until: {type: string, format: date-time, description: By default in 7 days.}
    Renaming:
      type: object
      required: [id, name, until]
      properties:
        id: {$ref: "#/components/schemas/ProfileId"}
        name: {type: string}
        until: {$ref: "#/components/schemas/Time"}
    OpenSession:
      type: object
      required: [id, profile, client, protocol, address, active]
      properties:
        id: {type: string}
        profile: {$ref: "#/components/schemas/Player"}
        client: {type: string, enum: [game, server, companion]}
        protocol: {type: string, enum: [http, gamespy]}
        address: {type: [string, "null"], description: "The IP address that it logged in from."}
        active: {type: boolean, description: False for a companion that is idle.}
    OpenSessionPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/OpenSession"}}
        next: {$ref: "#/components/schemas/Next"}
    ClosedSessions:
      type: object
      required: [sessions]
      properties:
        sessions: {type: integer}
    ReportRequest:
      description: Has exactly one of `profile`, `guest`, `server` and `score`.
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        profile: {$ref: "#/components/schemas/ProfileId"}
        guest: {type: string, maxLength: 128, description: "A nick in GameSpy's chat, with or without ` (guest)`."}
        server: {type: string, maxLength: 128, description: A server's id.}
        score:
          description: A player's entry on a board, which is named as in `GET /v1/boards/{board}`.
          type: object
          additionalProperties: false
          required: [profile, board]
          properties:
            profile: {$ref: "#/components/schemas/ProfileId"}
            board: {type: string, maxLength: 128}
            level: {type: string, maxLength: 128}
            period: {type: string, maxLength: 128}
        reason: {type: string, description: Up to the limit `reasonLength`.}
        quote:
          type: string
          description: >-
            Words of the line that is meant, up to the limit `messageLength`. Lines that have them are attached first, however
            much else the player has said. The quote itself is not kept.
    Report:
      type: object
      required: [id, reporter, target, reason, laterReason, lineCount, omittedLines, createdAt, expiresAt, closing]
      properties:
        id: {type: string}
        reporter:
          description: Null once they are erased.
          oneOf: [{$ref: "#/components/schemas/Player"}, {type: "null"}]
        target: {$ref: "#/components/schemas/ReportTarget"}
        reason: {type: string}
        laterReason: {type: [string, "null"], description: "That of the reporter's latest repeat, if it differs."}
        lineCount: {type: integer}
        omittedLines: {type: integer, description: At least so many of the reported player's lines found no room.}
        createdAt: {$ref: "#/components/schemas/Time"}
        expiresAt: {$ref: "#/components/schemas/Time"}
        closing:
          description: Null while the report is open.
          type: [object, "null"]
          required: [outcome, note, by, at]
          properties:
            outcome: {$ref: "#/components/schemas/ReportOutcome"}
            note: {type: [string, "null"]}
            by: {type: string, description: "`operator`, or such as `profile:7`."}
            at: {$ref: "#/components/schemas/Time"}
    ReportTarget:
      description: What was reported, as it was then.
      type: object
      required: [kind, name, profile, address, server, score]
      properties:
        kind: {type: string, enum: [profile, guest, server, score]}
        name: {type: string, description: "The player's name, the guest's nick or the server's name."}
        profile:
          description: The player, the score's owner, or the server's host if it has one.
          oneOf: [{$ref: "#/components/schemas/Player"}, {type: "null"}]
        address: {type: [string, "null"], description: "The IP address of a guest or a server, as a ban takes it."}
        server:
          type: [object, "null"]
          required: [id, map, mode]
          properties:
            id: {type: string}
            map: {type: [string, "null"]}
            mode: {type: [string, "null"]}
        score:
          type: [object, "null"]
          required: [board, level, period, position, value, match]
          properties:
            board: {type: string}
            level: {type: [string, "null"]}
            period: {type: [string, "null"]}
            position: {type: integer}
            value: {type: integer, format: int64}
            match: {type: [string, "null"], description: "The id of the match that last changed the value, if one did."}
    ReportWithLines:
      allOf:
        - $ref: "#/components/schemas/Report"
        - type: object
          required: [lines]
          properties:
            lines: {type: array, description: Oldest first., items: {$ref: "#/components/schemas/ReportLine"}}
    ReportLine:
      type: object
      required: [at, place, profile, name, reported, text]
      properties:
        at: {$ref: "#/components/schemas/Time"}
        place: {type: [string, "null"], description: "A room's id or a channel's name. Null for a private line between the reporter and the reported."}
        profile: {type: [integer, "null"], description: Null for a guest.}
        name: {type: string}
        reported: {type: boolean, description: Whether the report is about its author.}
        text: {type: string}
    ReportPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Report"}}
        next: {$ref: "#/components/schemas/Next"}
    ReportOutcome: {type: string, enum: [upheld, dismissed]}
    CloseReportRequest:
      type: object
      additionalProperties: false
      required: [outcome]
      properties:
        outcome: {$ref: "#/components/schemas/ReportOutcome"}
        note: {type: string, description: "For other moderators, up to the limit `reasonLength`."}
    SanctionRequest:
      description: Has either `profile` or `address`.
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        profile: {$ref: "#/components/schemas/ProfileId"}
        address: {type: string, description: "An IP address, or a range such as 192.0.2.0/24."}
        reason: {type: string, description: "The player is shown it."}
        until: {type: string, format: date-time, description: Without it there is no end.}
    Sanction:
      type: object
      required: [account, profile, address, reason, until, createdAt]
      properties:
        account: {type: [integer, "null"]}
        profile: {type: [integer, "null"]}
        address: {type: [string, "null"]}
        reason: {type: string}
        until: {type: [string, "null"], format: date-time}
        createdAt: {$ref: "#/components/schemas/Time"}
    SanctionPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Sanction"}}
        next: {$ref: "#/components/schemas/Next"}
    Connection:
      type: object
      required: [id, protocol, profile, name, address, room, server]
      properties:
        id: {type: string, description: "For `http` and `gamespy`, the id of the session."}
        protocol: {type: string, enum: [http, gamespy, gamespy-chat, quakeworld]}
        profile: {type: [integer, "null"], description: "Null for a guest."}
        name: {type: string, description: "For `gamespy-chat`, the nick."}
        address: {type: [string, "null"], description: "The IP address of a GameSpy connection."}
        room: {type: [string, "null"]}
        server: {type: [string, "null"]}
    ConnectionPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Connection"}}
        next: {$ref: "#/components/schemas/Next"}
    ChatUser:
      type: object
      required: [nick, profile, address, gamename, since, channels]
      properties:
        nick: {type: string}
        profile: {type: [integer, "null"], description: "Null for a guest."}
        address: {type: string}
        gamename: {type: string}
        since: {$ref: "#/components/schemas/Time"}
        channels: {type: array, items: {type: string}}
    ChatUserPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ChatUser"}}
        next: {$ref: "#/components/schemas/Next"}
    ModeratedServer:
      allOf:
        - $ref: "#/components/schemas/Server"
        - type: object
          required: [origin]
          properties:
            origin: {type: string, description: "Its address, even where players are not shown it."}
    ModeratedServerPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ModeratedServer"}}
        next: {$ref: "#/components/schemas/Next"}
    ModeratedMatch:
      allOf:
        - $ref: "#/components/schemas/Match"
        - type: object
          required: [hostAddress]
          properties:
            hostAddress: {type: [string, "null"]}
    ModeratedMatchPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ModeratedMatch"}}
        next: {$ref: "#/components/schemas/Next"}
    VoidMatchesRequest:
      description: Has either `profile` or `address`.
      type: object
      additionalProperties: false
      properties:
        profile: {$ref: "#/components/schemas/ProfileId"}
        address: {type: string, description: "The IP address or range of the hosts."}
        reason: {type: string, description: "For the audit log."}
    VoidedMatches:
      type: object
      required: [matches, spared]
      properties:
        matches: {type: integer}
        spared: {type: integer, description: "How many were left alone, as an admin hosted or played them."}
    FragRow:
      description: What one player earned from another in one heartbeat or match.
      type: object
      required: [id, at, match, host, address, killer, victim, frags, earned, voided]
      properties:
        id: {type: integer}
        at: {$ref: "#/components/schemas/Time"}
        match: {type: [string, "null"]}
        host: {type: [integer, "null"]}
        address: {type: [string, "null"]}
        killer: {$ref: "#/components/schemas/ProfileId"}
        victim: {type: [integer, "null"]}
        frags: {type: integer}
        earned: {type: integer}
        voided: {type: boolean}
    FragRowPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/FragRow"}}
        next: {$ref: "#/components/schemas/Next"}
    VoidFragsRequest:
      description: Has one profile or more.
      type: object
      additionalProperties: false
      properties:
        host: {$ref: "#/components/schemas/ProfileId"}
        killer: {$ref: "#/components/schemas/ProfileId"}
        victim: {$ref: "#/components/schemas/ProfileId"}
        since: {$ref: "#/components/schemas/Time"}
        until: {$ref: "#/components/schemas/Time"}
        reason: {type: string, description: "For the audit log."}
    VoidedFrags:
      type: object
      required: [frags, earned]
      properties:
        frags: {type: integer}
        earned: {type: integer}
    AuditEntry:
      type: object
      required: [id, at, actor, action, target, details]
      properties:
        id: {type: string}
        at: {$ref: "#/components/schemas/Time"}
        actor: {type: string, description: "`operator`, or such as `profile:7`."}
        action: {type: string, description: "The name of the admin command that does the same."}
        target: {type: [string, "null"], description: "Such as `profile:7` or `address:192.0.2.0/24`."}
        details: {type: object}
    AuditPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/AuditEntry"}}
        next: {$ref: "#/components/schemas/Next"}
    Population:
      type: object
      required: [at, players, servers]
      properties:
        at: {type: string, format: date-time, description: The start of the hour.}
        players: {type: integer, description: "The most who were online at once, guests included."}
        servers: {type: integer, description: The most that were listed at once.}
    PopulationPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Population"}}
        next: {$ref: "#/components/schemas/Next"}
    TextRequest:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string}
    AvailabilityRequest:
      type: object
      additionalProperties: false
      required: [status]
      properties:
        status: {type: string, enum: [available, maintenance, retired]}
        message: {type: string, description: "For the player."}
        until: {type: string, format: date-time, description: Only a forecast.}
    SentNotice:
      type: object
      required: [text, players]
      properties:
        text: {type: string}
        players: {type: integer, description: "How many were logged in."}

    # Profiles and sessions

    Name:
      description: >-
        Need not be unique. Blanks at its ends are trimmed. A new name needs a visible character, may have as many
        characters as `/v1/game` says, and none that changes the direction of text, such as U+202E. The same holds for
        a server's name and for the pair `clan`.
      type: string
      minLength: 1
    Profile:
      description: "`rating` and `rank` may be 10 s old. `/v1/stats/{profileId}` has the current ones."
      type: object
      required: [id, name, data, protected, rating, rank, createdAt]
      properties:
        id: {$ref: "#/components/schemas/ProfileId"}
        name: {$ref: "#/components/schemas/Name"}
        data:
          $ref: "#/components/schemas/Pairs"
          description: Written by the player, for such things as a colour or a clan. Anyone can read them.
        protected:
          $ref: "#/components/schemas/Pairs"
          description: Written only by admins and by Rejoin.
        rating: {type: integer}
        rank: {type: integer}
        createdAt: {$ref: "#/components/schemas/Time"}
    OwnProfile:
      description: A profile as its owner sees it. For everyone else, `email`, `emailVerified` and `hasRetailPassword` are absent.
      allOf:
        - $ref: "#/components/schemas/Profile"
        - type: object
          required: [email, emailVerified, hasRetailPassword]
          properties:
            email: {type: [string, "null"]}
            emailVerified: {type: boolean}
            hasRetailPassword: {type: boolean}
    ProfilePage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Profile"}}
        next: {$ref: "#/components/schemas/Next"}
    Occupant:
      description: |
        The public fields of a `Profile`. A guest in GameSpy's chat has a null `id` and `createdAt`, no pairs, rating
        and rank 0, and their nick followed by ` (guest)` as `name`. A player who is in that chat without any session
        is shown without pairs.
      type: object
      required: [id, name, data, protected, rating, rank, createdAt]
      properties:
        id: {type: [integer, "null"], format: int32, minimum: 1}
        name: {type: string}
        data: {$ref: "#/components/schemas/Pairs"}
        protected: {$ref: "#/components/schemas/Pairs"}
        rating: {type: integer}
        rank: {type: integer}
        createdAt: {type: [string, "null"], format: date-time}
    OccupantPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Occupant"}}
        next: {$ref: "#/components/schemas/Next"}
    LinkRequest:
      type: object
      additionalProperties: false
      required: [email]
      properties:
        email: {type: string, description: "A plain ASCII address with a dot in its domain, such as `name@example.org`."}
    LinkRequested:
      type: object
      required: [linkMinutes]
      properties:
        linkMinutes: {type: integer, description: For how long the link works.}
    LinkToken: {type: string, maxLength: 64, description: "From a mailed link, such as `https://example.org/#/reset/TOKEN`. It works once."}
    PasswordResetDone:
      type: object
      required: [profileId]
      properties:
        profileId: {type: integer, description: The account's first profile.}
    SignUpRequest:
      type: object
      additionalProperties: false
      required: [name, password]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        password: {$ref: "#/components/schemas/NewPassword"}
        email:
          description: Unique within the game. Letter case and surrounding spaces make no difference.
          type: [string, "null"]
        data: {$ref: "#/components/schemas/Pairs"}
    ProfileUpdate:
      description: What is left out stays as it is.
      type: object
      additionalProperties: false
      properties:
        name: {$ref: "#/components/schemas/Name"}
        data: {$ref: "#/components/schemas/PairChanges"}
    LoginRequest:
      description: Has either `email` or `profileId`.
      type: object
      additionalProperties: false
      required: [password]
      oneOf:
        - required: [email]
        - required: [profileId]
      properties:
        email: {type: string, description: Letter case and surrounding spaces make no difference.}
        profileId: {$ref: "#/components/schemas/ProfileId"}
        password: {$ref: "#/components/schemas/Password"}
        client: {type: string, enum: [game, server, companion], default: game, description: See "Sessions".}
    Session:
      type: object
      required: [id, token, cursor, profile]
      properties:
        id: {type: string}
        token: {type: string, description: A secret.}
        cursor: {type: string, description: The `after` of the first event poll.}
        profile: {$ref: "#/components/schemas/OwnProfile"}
    Presence:
      type: object
      required: [status, text, room, server]
      properties:
        status: {type: string, enum: [online, away, playing, offline]}
        text: {type: [string, "null"]}
        room: {type: [string, "null"], description: The id of the room that the player is in.}
        server: {type: [string, "null"], description: The id of the server whose roster names the player.}
    Friend:
      type: object
      required: [profile, state, presence]
      properties:
        profile: {$ref: "#/components/schemas/Profile"}
        state:
          description: "`incoming` when they have asked you, and `outgoing` when you have asked them."
          type: string
          enum: [friend, incoming, outgoing]
        presence:
          description: Null unless the state is `friend`.
          oneOf:
            - $ref: "#/components/schemas/Presence"
            - type: "null"
    FriendPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Friend"}}
        next: {$ref: "#/components/schemas/Next"}
    Message:
      type: object
      required: [id, from, text, sentAt, read]
      properties:
        id: {type: string}
        from: {$ref: "#/components/schemas/Player"}
        text: {type: string}
        sentAt: {$ref: "#/components/schemas/Time"}
        read: {type: boolean, description: Whether its recipient has marked it as read.}
    MessagePage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Message"}}
        next: {$ref: "#/components/schemas/Next"}

    InvitationOutcome:
      type: object
      required: [delivered]
      properties:
        delivered:
          description: False if the friend is offline, or is only in an unmodified game and there is no `location`.
          type: boolean

    # Storage

    StoredItem:
      type: object
      required: [key, size, public, etag, updatedAt]
      properties:
        key: {type: string}
        size: {type: integer, description: In bytes.}
        public: {type: boolean}
        etag: {type: string, description: "As in the `ETag` header, with its quotes."}
        updatedAt: {$ref: "#/components/schemas/Time"}
    StoredItemPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/StoredItem"}}
        next: {$ref: "#/components/schemas/Next"}

    # Rooms, servers and joins

    RankBound:
      description: The lowest or highest rank admitted; null for no bound.
      type: [integer, "null"]
      minimum: 0
    Port: {type: integer, minimum: 1, maximum: 65535}
    Room:
      type: object
      required: [id, name, players, maxPlayers, servers, minRank, maxRank]
      properties:
        id: {type: string}
        name: {type: string}
        players: {type: integer, description: How many are in the room.}
        maxPlayers: {type: integer}
        servers: {type: integer, description: How many servers are listed in it.}
        minRank: {$ref: "#/components/schemas/RankBound"}
        maxRank: {$ref: "#/components/schemas/RankBound"}
    RoomPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Room"}}
        next: {$ref: "#/components/schemas/Next"}
    Server:
      type: object
      required: [id, protocol, name, host, room, map, mode, maxPlayers, playerCount, spectatorCount, players, minRank,
                 maxRank, dedicated, address, queryAddress, queryProtocol, login, rules, updatedAt]
      properties:
        id: {type: string}
        protocol:
          description: A server registered over HTTP is `rejoin`. The others are joined by address and have no `host`, unless they have `login`.
          type: string
          enum: [rejoin, gamespy, quakeworld]
        name: {type: string}
        host:
          oneOf:
            - $ref: "#/components/schemas/Player"
            - type: "null"
        room: {type: [string, "null"]}
        map: {type: [string, "null"]}
        mode: {type: [string, "null"]}
        maxPlayers: {type: integer}
        playerCount:
          description: Those who take up the `maxPlayers` seats. A GameSpy host may count more people than its roster names.
          type: integer
        spectatorCount: {type: integer, description: Those who watch and take up no seat.}
        players:
          description: The roster, spectators included. It has a profile id only for the host and for players whose join was accepted.
          type: array
          items:
            type: object
            required: [id, name, score, spectator]
            properties:
              id: {type: [integer, "null"], format: int32, minimum: 1}
              name: {type: string}
              score: {type: [integer, "null"], format: int64}
              spectator: {type: boolean}
        minRank: {$ref: "#/components/schemas/RankBound"}
        maxRank: {$ref: "#/components/schemas/RankBound"}
        dedicated: {type: boolean}
        address:
          description: The host's IP address as Rejoin sees it, with the port that players connect to. See "Home addresses".
          oneOf:
            - $ref: "#/components/schemas/Address"
            - type: "null"
        queryAddress:
          description: Where the server answers pings. Only a GameSpy host's can differ from `address`, and it is null when that is.
          oneOf:
            - $ref: "#/components/schemas/Address"
            - type: "null"
        queryProtocol:
          description: How to ping it; see docs/guides/http.md. `qr1` and `qr2` are the two versions of GameSpy's.
          type: string
          enum: [rejoin, qr1, qr2, quakeworld]
        login:
          description: |
            Whether it is a QuakeWorld server that has proved its key. `host`, `minRank` and `maxRank` are then the key's,
            and a join gives a ticket. A server that has yet to prove its key gives tickets too.
          type: boolean
        rules:
          $ref: "#/components/schemas/Pairs"
          description: Whatever the game wants to publish. Lists can be filtered and sorted by them.
        updatedAt:
          $ref: "#/components/schemas/Time"
          description: The time of the last heartbeat. One that changes nothing else sends no `server.updated`.
    OwnServer:
      allOf:
        - $ref: "#/components/schemas/Server"
        - type: object
          required: [heartbeatKey]
          properties:
            heartbeatKey:
              description: Signs the UDP heartbeats of docs/protocols/heartbeats.md. No other answer or event has it.
              type: string
    ServerPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Server"}}
        next: {$ref: "#/components/schemas/Next"}
    ServerRegistration:
      type: object
      additionalProperties: false
      required: [name, port, maxPlayers]
      properties:
        name: {type: string}
        port: {$ref: "#/components/schemas/Port"}
        maxPlayers: {type: integer, minimum: 1}
        room: {type: [string, "null"], description: The room whose members get this server's events.}
        map: {type: [string, "null"]}
        mode: {type: [string, "null"]}
        minRank: {$ref: "#/components/schemas/RankBound"}
        maxRank: {$ref: "#/components/schemas/RankBound"}
        dedicated: {type: boolean, default: false, description: A dedicated server's address is public.}
        rules: {$ref: "#/components/schemas/Pairs"}
    ServerUpdate:
      description: What is left out stays as it is. A null clears `room`, `map`, `mode`, `minRank` or `maxRank`.
      type: object
      additionalProperties: false
      properties:
        name: {type: string}
        port: {$ref: "#/components/schemas/Port"}
        maxPlayers: {type: integer, minimum: 1}
        room: {type: [string, "null"]}
        map: {type: [string, "null"]}
        mode: {type: [string, "null"]}
        minRank: {$ref: "#/components/schemas/RankBound"}
        maxRank: {$ref: "#/components/schemas/RankBound"}
        dedicated: {type: boolean}
        rules: {$ref: "#/components/schemas/PairChanges"}
        players:
          description: |
            Replaces the roster. An id is listed only if it is the host's or that of a player whose join was
            accepted; any other becomes null. That player's friends then see this server in their presence.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name]
            properties:
              id: {type: [integer, "null"], format: int32, minimum: 1}
              name: {type: string}
              score: {type: [integer, "null"], format: int64}
              spectator:
                description: Left out, it holds for a player who joined as an `observer` and has no score, or 0.
                type: [boolean, "null"]
        sequence:
          description: |
            Required with `frags`. Use a new number for each lot of frags in a session, and the same again for a retry,
            even after registering the server again. The same number with the same frags counts once.
          type: integer
          format: int64
        frags:
          description: Kills since the previous heartbeat, in order. docs/reference/ratings.md says which count.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [killer, victim]
            properties:
              killer: {$ref: "#/components/schemas/ProfileId"}
              victim: {$ref: "#/components/schemas/ProfileId"}
    JoinRequest:
      type: object
      additionalProperties: false
      properties:
        port:
          $ref: "#/components/schemas/Port"
          description: The port that the joiner will play on.
        observer: {type: boolean, default: false, description: An observer needs no free seat.}
        data:
          $ref: "#/components/schemas/Pairs"
          description: Passed to the host, for such things as a game password.
    Join:
      type: object
      required: [id]
      properties:
        id: {type: string}
        login: {$ref: "#/components/schemas/JoinLogin"}
        ticket: {$ref: "#/components/schemas/JoinTicket"}
    JoinLogin:
      description: What a QuakeWorld server will call the joiner, such as `Ann-12`. Absent for other servers.
      type: string
      pattern: "^[A-Za-z0-9_]+-[0-9]+$"
    JoinTicket:
      description: Logs the joiner in once, on that QuakeWorld server, within 5 minutes. Absent for other servers.
      type: string
      pattern: "^[a-z0-9]+$"
    ServerKey:
      type: object
      required: [id, address, minRank, maxRank, createdAt, lastUsedAt]
      properties:
        id: {type: string}
        address: {$ref: "#/components/schemas/Address"}
        minRank: {$ref: "#/components/schemas/RankBound"}
        maxRank: {$ref: "#/components/schemas/RankBound"}
        createdAt: {$ref: "#/components/schemas/Time"}
        lastUsedAt:
          description: When a server last sent it, to within 10 minutes; null if none has.
          oneOf:
            - $ref: "#/components/schemas/Time"
            - type: "null"
    NewServerKey:
      allOf:
        - $ref: "#/components/schemas/ServerKey"
        - type: object
          required: [key, config]
          properties:
            key: {type: string, description: The server's `sv_www_authkey`.}
            config:
              description: The lines to paste at the end of the server's `server.cfg`.
              type: array
              items: {type: string}
    ServerKeyPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ServerKey"}}
        next: {$ref: "#/components/schemas/Next"}

    # Matches and boards

    MatchRequest:
      type: object
      additionalProperties: false
      required: [players]
      properties:
        level: {type: [string, integer], description: 'See "Levels". Required, unless the game has no levels.'}
        players: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/components/schemas/ProfileId"}}
        mode: {type: [string, "null"]}
        server: {type: [string, "null"], description: The id of the server that it is played on.}
    ResultRequest:
      type: object
      additionalProperties: false
      required: [scores]
      properties:
        scores:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [profile]
            properties:
              profile: {$ref: "#/components/schemas/ProfileId"}
              score: {type: integer, format: int64, minimum: 0, description: "0 by default. It is required if the game rates results and the row has no `place`, or if the game file has a board over it."}
              combo: {type: integer, format: int64, minimum: 0, default: 0, description: The player's best combo.}
              team:
                description: Rows with the same team are one side. A row without one is a side alone. A number is taken as its text.
                type: [string, integer, "null"]
                minLength: 1
                maxLength: 32
              place:
                description: |
                  The place of the player's side. 1 wins, and equal places are a draw. Teammates cannot have different
                  ones. Sides without a place share the one after the last. If no row has one, the sides are placed by
                  their total `score`, highest first.
                type: [integer, "null"]
                minimum: 1
                maximum: 1000
              stats:
                description: Named whole numbers, for the game's boards. `score` and `combo` are not among the names.
                type: [object, "null"]
                maxProperties: 32
                propertyNames: {pattern: "^[A-Za-z][A-Za-z0-9_-]{0,31}$"}
                additionalProperties: {type: [integer, "null"], format: int64, minimum: -9007199254740991, maximum: 9007199254740991}
                examples: [{time: 81000, laps: 3}]
    Match:
      type: object
      required: [id, state, reason, level, checksum, mode, server, host, cancelledBy, players, scores, startedAt, finishedAt]
      properties:
        id: {type: string}
        state: {type: string, enum: [open, ranked, unranked]}
        reason:
          description: Why the match is unranked.
          type: [string, "null"]
          enum: [cheats-on, game-not-ranked, level-not-ranked, mode-not-ranked, score-over-cap, no-ranked-stat, stat-out-of-bounds, server-not-trusted, too-few-players, too-fast, cancelled, expired, voided, null]
        level: {type: [string, "null"], description: "The level's name, or the map of an uploaded match; null if the game does not list it."}
        checksum: {$ref: "#/components/schemas/Checksum"}
        mode: {type: [string, "null"]}
        server: {type: [string, "null"]}
        host:
          oneOf:
            - $ref: "#/components/schemas/Player"
            - type: "null"
        cancelledBy:
          description: With the reason `cancelled`, the host or the player who asked, unless they are erased.
          oneOf:
            - $ref: "#/components/schemas/Player"
            - type: "null"
        players:
          type: array
          items:
            type: object
            required: [id, name, confirmed]
            properties:
              id: {$ref: "#/components/schemas/ProfileId"}
              name: {type: string}
              confirmed: {type: boolean}
        scores:
          description: Empty while the match is open.
          type: array
          items:
            type: object
            required: [profile, score, combo, team, place, counted, rating]
            properties:
              profile: {$ref: "#/components/schemas/ProfileId"}
              score: {type: integer, format: int64, description: "In a QuakeWorld server's match, the frags, which may be negative."}
              combo: {type: integer, format: int64}
              team: {type: [string, "null"]}
              place: {type: [integer, "null"], description: "Of the player's side, as given or worked out. Null in a QuakeWorld server's match, and in one from before results had places."}
              stats: {type: object, additionalProperties: {type: integer, format: int64}}
              counted: {type: boolean, description: Whether it went on a board or towards the player's rating.}
              rating: {type: integer, description: The player's rating after this match.}
        startedAt: {$ref: "#/components/schemas/Time"}
        finishedAt: {type: [string, "null"], format: date-time}
    MatchPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Match"}}
        next: {$ref: "#/components/schemas/Next"}
    Stats:
      type: object
      required: [rating, rank, matches, levels]
      properties:
        rating: {type: integer}
        rank: {type: integer}
        matches: {type: integer, description: How many ranked matches have counted for the player.}
        levels:
          description: The player's bests on every level of the game, in order, with 0 for a level never played.
          type: array
          items:
            type: object
            required: [name, checksum, score, combo]
            properties:
              name: {type: string}
              checksum: {$ref: "#/components/schemas/Checksum"}
              score: {type: integer, format: int64}
              combo: {type: integer, format: int64}
    BoardEntry:
      type: object
      required: [position, profile, value, rating]
      properties:
        position: {type: integer, minimum: 1}
        profile: {$ref: "#/components/schemas/Player"}
        value: {type: integer, format: int64, description: "The stat or the rating that the board ranks by."}
        rating: {type: integer}
    BoardPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/BoardEntry"}}
        next: {$ref: "#/components/schemas/Next"}

    # Events

    EventBatch:
      type: object
      required: [session, cursor, events]
      properties:
        session: {type: string, description: The session that these events belong to. See "Logging in twice".}
        cursor: {type: string, description: The `after` of the next poll.}
        events: {type: array, items: {$ref: "#/components/schemas/Event"}}
    Event:
      description: Skip an event whose `type` you do not know.
      type: object
      required: [type, at]
      properties:
        type: {type: string}
        at: {$ref: "#/components/schemas/Time"}
        session: {type: string, description: "The event's session. Present in a stream, and in `session.closed`."}
      oneOf:
        - $ref: "#/components/schemas/ResyncEvent"
        - $ref: "#/components/schemas/SessionClosedEvent"
        - $ref: "#/components/schemas/FriendEvent"
        - $ref: "#/components/schemas/FriendPresenceEvent"
        - $ref: "#/components/schemas/MessageEvent"
        - $ref: "#/components/schemas/InvitationEvent"
        - $ref: "#/components/schemas/RoomMemberEvent"
        - $ref: "#/components/schemas/RoomChatEvent"
        - $ref: "#/components/schemas/ServerEvent"
        - $ref: "#/components/schemas/JoinRequestedEvent"
        - $ref: "#/components/schemas/JoinAnsweredEvent"
        - $ref: "#/components/schemas/NatCandidatesEvent"
        - $ref: "#/components/schemas/NatRelayEvent"
        - $ref: "#/components/schemas/MatchEvent"
        - $ref: "#/components/schemas/GotoEvent"
        - $ref: "#/components/schemas/RankChangedEvent"
        - $ref: "#/components/schemas/NoticeEvent"
    ResyncEvent:
      description: |
        Events were missed, and the session's live state may be gone too. Enter your room and set your presence
        again, register any server whose heartbeat gets 404, and read afresh whatever you show.
      type: object
      required: [type]
      properties:
        type: {const: resync}
    SessionClosedEvent:
      description: The session's last event. Its token no longer works.
      type: object
      required: [type, session, reason]
      properties:
        type: {const: session.closed}
        session: {type: string}
        reason: {$ref: "#/components/schemas/CloseReason"}
    FriendEvent:
      description: A player asked to be your friend, became one, or left your list.
      type: object
      required: [type, profile]
      properties:
        type: {enum: [friend.requested, friend.added, friend.removed]}
        profile: {$ref: "#/components/schemas/Player"}
    FriendPresenceEvent:
      description: A friend's presence changed. Of quick changes some may be left out or repeated; the last is current.
      type: object
      required: [type, profile, presence]
      properties:
        type: {const: friend.presence}
        profile: {$ref: "#/components/schemas/Player"}
        presence: {$ref: "#/components/schemas/Presence"}
    MessageEvent:
      description: A message came into your inbox.
      type: object
      required: [type, message]
      properties:
        type: {const: message}
        message: {$ref: "#/components/schemas/Message"}
    InvitationEvent:
      description: A friend invites you. To accept, join the server as you would any other.
      type: object
      required: [type, from, server, location, productId]
      properties:
        type: {const: invitation}
        from: {$ref: "#/components/schemas/Player"}
        server:
          description: Null if the friend is in an unmodified game.
          type: [object, "null"]
          required: [id, name]
          properties:
            id: {type: string}
            name: {type: string}
        location: {type: [string, "null"], description: "Where to go, in the unmodified game's own format."}
        productId: {type: [integer, "null"], description: "GameSpy's number for the friend's game, if that is unmodified."}
    RoomMemberEvent:
      description: A player entered or left your room.
      type: object
      required: [type, room, profile]
      properties:
        type: {enum: [room.joined, room.left]}
        room: {type: string}
        profile: {$ref: "#/components/schemas/RoomPlayer"}
    RoomChatEvent:
      description: Someone spoke in your room. You get your own lines too.
      type: object
      required: [type, room, from, text]
      properties:
        type: {const: room.chat}
        room: {type: string}
        from: {$ref: "#/components/schemas/RoomPlayer"}
        text: {type: string}
    ServerEvent:
      description: A server of your room was listed or changed (`server.updated`), or left the room's list.
      type: object
      required: [type, server]
      properties:
        type: {enum: [server.updated, server.removed]}
        server: {$ref: "#/components/schemas/Server"}
    JoinRequestedEvent:
      description: A player asks to join a server of yours. Answer at `/v1/joins/{id}/answer`.
      type: object
      required: [type, join, server, profile, address, key, observer, data]
      properties:
        type: {const: join.requested}
        join: {type: string}
        server: {$ref: "#/components/schemas/Server"}
        profile: {$ref: "#/components/schemas/Profile"}
        address:
          $ref: "#/components/schemas/Address"
          description: The joiner's IP address as Rejoin sees it, with the port that they gave, or 0.
        key: {type: string, description: The join's secret. Expect it from this player on the game's socket.}
        observer: {type: boolean}
        data: {$ref: "#/components/schemas/Pairs"}
    JoinAnsweredEvent:
      description: The outcome of a join. It goes to the joiner and to the host.
      type: object
      required: [type, join, accepted, reason, address, key]
      properties:
        type: {const: join.answered}
        join: {type: string}
        accepted: {type: boolean}
        reason:
          description: |
            The host's reason if it gave one. Rejoin's own are `timeout` (the host did not answer), `delisted`
            (the server left the list first) and `cancelled` (the joiner's session ended first).
          type: [string, "null"]
        address:
          description: The server's address; null if refused.
          oneOf:
            - $ref: "#/components/schemas/Address"
            - type: "null"
        key: {type: [string, "null"], description: The join's secret; null if refused.}
        login: {$ref: "#/components/schemas/JoinLogin"}
        ticket: {$ref: "#/components/schemas/JoinTicket"}
    NatCandidatesEvent:
      description: The addresses at which the other side of a join may be reached.
      type: object
      required: [type, join, candidates]
      properties:
        type: {const: nat.candidates}
        join: {type: string}
        candidates: {type: array, items: {$ref: "#/components/schemas/Address"}}
    NatRelayEvent:
      description: |
        The other side of a join has asked for its relay. It comes once for each relay. Where the relay has several
        addresses this is the public one; ask for the relay yourself to get the one that suits you.
      type: object
      required: [type, join, relay]
      properties:
        type: {const: nat.relay}
        join: {type: string}
        relay: {$ref: "#/components/schemas/Relay"}
    Relay:
      description: One side's way into a join's relay.
      type: object
      required: [address, ticket]
      properties:
        address: {$ref: "#/components/schemas/Address"}
        ticket: {type: string, description: This side's secret. It is ASCII.}
    MatchEvent:
      description: A match that lists you was started, and awaits your confirmation; or one that you confirmed got its result.
      type: object
      required: [type, match]
      properties:
        type: {enum: [match.started, match.finished]}
        match: {$ref: "#/components/schemas/Match"}
    GotoEvent:
      description: |
        The player picked this server in a companion. Leave the current one and join it: by a join request if its
        `protocol` is `rejoin`, and otherwise by its `address`. Only a `game` session gets this event.
      type: object
      required: [type, server]
      properties:
        type: {const: goto}
        observer: {type: boolean, description: Whether the player only wants to watch.}
        server: {$ref: "#/components/schemas/Server"}
    RankChangedEvent:
      description: Your frags, or a match of yours, have raised your rank, or under the scheme `glicko-2` lowered it. Rooms and servers go by the new one at once.
      type: object
      required: [type, rating, rank, previousRank, name]
      properties:
        type: {const: rank.changed}
        rating: {type: integer}
        rank: {type: integer}
        previousRank: {type: integer}
        name: {type: string, description: The name of the new rank.}
    NoticeEvent:
      description: An admin's announcement, to be shown to the player.
      type: object
      required: [type, text]
      properties:
        type: {const: notice}
        text: {type: string}
