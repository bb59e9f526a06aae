package dev.rejoin.gateway.connection;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.GameMeters;
import dev.rejoin.contracts.reply.RefusalReply;
import dev.rejoin.contracts.serverkey.MvdsvReply;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Counts what the gateway refuses itself. */
@Component
public class RefusalCounter {
    private final GameMeters meters;

    RefusalCounter(GameMeters meters) {
        this.meters = meters;
    }

    /** @param game empty if it is not known */
    public void count(String game, Refusal refusal) {
        meters.counter("rejoin.gateway.refusals", game, "code", refusal.code().wireName())
                .increment();
    }

    /** For a refusal that is written below Spring, where no game is known. */
    FullHttpResponse countedProblem(Refusal refusal) {
        return counted(refusal, RefusalReply.of(refusal));
    }

    /** The same in the form that mvdsv shows. */
    FullHttpResponse countedUploadRefusal(Refusal refusal) {
        return counted(refusal, RefusalReply.of(refusal, MvdsvReply.STATS_UPLOAD_PATH));
    }

    private FullHttpResponse counted(Refusal refusal, RefusalReply reply) {
        count("", refusal);
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(reply.status()), Unpooled.wrappedBuffer(reply.body()));
        reply.headers().forEach(response.headers()::set);
        response.headers().setInt(HttpHeaders.CONTENT_LENGTH, reply.body().length);
        return response;
    }
}
