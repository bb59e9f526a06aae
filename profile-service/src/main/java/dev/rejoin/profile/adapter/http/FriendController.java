package dev.rejoin.profile.adapter.http;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.match.BoardEntry;
import dev.rejoin.contracts.match.BoardQuery;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.profile.friend.BlockService;
import dev.rejoin.profile.friend.FriendBoards;
import dev.rejoin.profile.friend.FriendLists;
import dev.rejoin.profile.friend.FriendService;
import dev.rejoin.profile.friend.PresenceService;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1")
class FriendController {
    private final FriendService friends;
    private final FriendLists lists;
    private final BlockService blocks;
    private final PresenceService presences;
    private final FriendBoards boards;

    record NewPresence(@Nullable String status, @Nullable String text) {}

    FriendController(
            FriendService friends,
            FriendLists lists,
            BlockService blocks,
            PresenceService presences,
            FriendBoards boards) {
        this.friends = friends;
        this.lists = lists;
        this.blocks = blocks;
        this.presences = presences;
        this.boards = boards;
    }

    @PutMapping("/presence")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void setPresence(Caller caller, @RequestBody NewPresence body) {
        presences.set(caller, body.status(), body.text());
    }

    @GetMapping("/friends")
    Page<FriendLists.Friend> friends(Caller caller, Paging paging) {
        return lists.list(caller, paging);
    }

    @PutMapping("/friends/{id}")
    FriendLists.Friend ask(Caller caller, @PathVariable int id) {
        return friends.ask(caller, id);
    }

    @DeleteMapping("/friends/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void end(Caller caller, @PathVariable int id) {
        friends.end(caller, id);
    }

    @GetMapping("/boards/{board}/friends")
    Page<BoardEntry> board(
            Caller caller,
            @PathVariable String board,
            @RequestParam @Nullable String level,
            @RequestParam @Nullable String period,
            @RequestParam @Nullable Integer around,
            Paging paging) {
        return boards.page(caller, new BoardQuery(board, level, period, around, paging));
    }

    @GetMapping("/blocks")
    Page<ProfileView> blocks(Caller caller, Paging paging) {
        return blocks.list(caller, paging);
    }

    @PutMapping("/blocks/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void block(Caller caller, @PathVariable int id) {
        blocks.block(caller, id);
    }

    @DeleteMapping("/blocks/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void unblock(Caller caller, @PathVariable int id) {
        blocks.unblock(caller, id);
    }
}
