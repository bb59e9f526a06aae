package dev.rejoin.lobby.adapter.http;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.lobby.overview.RoomOverview;
import dev.rejoin.lobby.room.RoomChatService;
import dev.rejoin.lobby.room.RoomMemberView;
import dev.rejoin.lobby.room.RoomService;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class RoomController {
    private final RoomService rooms;
    private final RoomChatService chat;
    private final RoomOverview overview;

    record Line(@Nullable String text) {}

    RoomController(RoomService rooms, RoomChatService chat, RoomOverview overview) {
        this.rooms = rooms;
        this.chat = chat;
        this.overview = overview;
    }

    @GetMapping("/v1/rooms")
    Page<RoomOverview.RoomView> list(Game game, Paging paging) {
        List<RoomOverview.RoomView> all = overview.of(game);
        return paging.slice(IntStream.range(0, all.size()).boxed().toList(), Integer.class, position -> position)
                .map(all::get);
    }

    @GetMapping("/v1/rooms/{id}/members")
    Page<RoomMemberView> members(Caller caller, @PathVariable String id, Paging paging) {
        return rooms.members(caller.game(), id, paging);
    }

    @PutMapping("/v1/rooms/{id}/members/me")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void enter(Caller caller, @PathVariable String id) {
        rooms.enter(caller, id);
    }

    @DeleteMapping("/v1/rooms/{id}/members/me")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void leave(Caller caller, @PathVariable String id) {
        rooms.leave(caller, id);
    }

    @PostMapping("/v1/rooms/{id}/chat")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void say(Caller caller, @PathVariable String id, @RequestBody Line line, @Nullable RequestKey key) {
        chat.say(caller, id, line.text(), key);
    }
}
