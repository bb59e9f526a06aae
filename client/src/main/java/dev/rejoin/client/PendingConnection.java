package dev.rejoin.client;

import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Ties one join's {@link PeerLink} to the socket, to Rejoin's API and to the caller who waits for a {@link Peer}. */
final class PendingConnection implements PeerLink.Callbacks {
    private final String join;
    private final Game game;
    private final Nat nat;
    private final SocketReader reader;
    private final Executor workers;
    private final CompletableFuture<Peer> result;
    private volatile @Nullable RejoinException lastRefusal;
    private @Nullable Peer peer;

    PendingConnection(
            String join, Game game, Nat nat, SocketReader reader, Executor workers, CompletableFuture<Peer> result) {
        this.join = join;
        this.game = game;
        this.nat = nat;
        this.reader = reader;
        this.workers = workers;
        this.result = result;
    }

    String join() {
        return join;
    }

    @Nullable
    Peer peer() {
        return peer;
    }

    @Override
    public void send(byte[] datagram, InetSocketAddress to) {
        reader.send(datagram, to);
    }

    @Override
    public CandidateGatherer newGatherer() {
        return new CandidateGatherer(game, CandidateGatherer.localAddresses(reader.localAddress()));
    }

    @Override
    public void offer(List<InetSocketAddress> candidates) {
        call(() -> nat.sendCandidates(join, candidates));
    }

    @Override
    public void requestRelay() {
        call(() -> reader.useRelay(join, nat.requestRelay(join)));
    }

    @Override
    public void connected(InetSocketAddress address, Peer.Path path) {
        reader.displaceOthers(join, address);
        if (peer != null) {
            peer.moveTo(address, path);
            return;
        }
        Peer found = new Peer(join, reader, address, path);
        peer = found;
        workers.execute(() -> {
            if (!result.complete(found)) {
                // The caller has given up.
                found.close();
            }
        });
    }

    @Override
    public void ended(String why) {
        reader.remove(join);
        if (peer != null) {
            peer.ended(workers);
        } else {
            RejoinException refusal = lastRefusal;
            String detail = refusal == null ? why : why + " (" + refusal.getMessage() + ")";
            workers.execute(() -> result.completeExceptionally(RejoinException.notJoined(join, "no-path", detail)));
        }
    }

    /** A failure does not end the search, as another path may still work. */
    private void call(Runnable request) {
        workers.execute(() -> {
            try {
                request.run();
            } catch (RejoinException e) {
                lastRefusal = e;
            } catch (IllegalStateException e) {
                ClientThreads.LOG.log(Level.DEBUG, "The client was closed before its game socket", e);
            }
        });
    }
}
