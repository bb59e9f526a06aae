package dev.rejoin.client;

import static dev.rejoin.client.MockRejoin.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.wire.stun.StunCodec;
import dev.rejoin.wire.stun.StunMessage;
import dev.rejoin.wire.stun.TransactionId;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StunClientTest extends ClientFixture {

    private static final InetSocketAddress MAPPED = new InetSocketAddress("192.0.2.7", 40000);

    private DatagramSocket server;
    private DatagramSocket socket;

    @BeforeEach
    void bind() throws IOException {
        server = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        server.setSoTimeout(10_000);
        socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    }

    @AfterEach
    void unbind() {
        server.close();
        socket.close();
    }

    @Test
    void getsPastALostRequestJunkAndAnotherTransactionsAnswer() throws Exception {
        rejoin.script("GET /v1/game", reply(200, "{'stun':['127.0.0.1:" + server.getLocalPort() + "']}"));
        socket.setSoTimeout(1234);
        Future<InetSocketAddress> address = inBackground(() -> client.nat().publicAddress(socket));

        StunMessage.BindingRequest lost = receive();
        StunMessage.BindingRequest resent = receive();
        send("junk".getBytes(UTF_8));
        send(StunCodec.encode(resent));
        send(StunCodec.encode(
                new StunMessage.BindingSuccess(new TransactionId(1, 2), new InetSocketAddress("192.0.2.9", 1))));
        send(StunCodec.encode(resent.answer(MAPPED)));

        assertThat(resent).isEqualTo(lost);
        assertThat(address.get()).isEqualTo(MAPPED);
        assertThat(socket.getSoTimeout()).isEqualTo(1234);
    }

    @Test
    void reportsARefusal() throws Exception {
        Future<InetSocketAddress> address = inBackground(() -> client.nat().publicAddress(socket, serverAddress()));

        send(StunCodec.encode(
                new StunMessage.BindingError(receive().transaction(), 401, "Unauthenticated", List.of())));

        assertThatThrownBy(address::get).cause().isInstanceOf(IOException.class).hasMessageContaining("answered 401");
    }

    @Test
    void givesUpAfterFourRequests() throws Exception {
        assertThatThrownBy(() -> StunClient.publicAddress(socket, serverAddress(), Duration.ofMillis(5)))
                .isInstanceOf(SocketTimeoutException.class)
                .hasMessageContaining("127.0.0.1:" + server.getLocalPort());

        assertThat(List.of(receive(), receive(), receive(), receive())).hasSize(4);
        server.setSoTimeout(1);
        assertThatThrownBy(this::receive).isInstanceOf(SocketTimeoutException.class);
    }

    private static <T> Future<T> inBackground(Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        ClientThreads.daemons("test").newThread(task).start();
        return task;
    }

    private InetSocketAddress serverAddress() {
        return (InetSocketAddress) server.getLocalSocketAddress();
    }

    private StunMessage.BindingRequest receive() throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[100], 100);
        server.receive(packet);
        assertThat(packet.getSocketAddress()).isEqualTo(socket.getLocalSocketAddress());
        return (StunMessage.BindingRequest) StunCodec.decode(ByteBuffer.wrap(packet.getData(), 0, packet.getLength()))
                .orElseThrow();
    }

    private void send(byte[] bytes) throws IOException {
        server.send(new DatagramPacket(bytes, bytes.length, socket.getLocalSocketAddress()));
    }
}
