package dev.rejoin.lobby.adapter.gamespy.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlayerTextTest {
    @Test
    void aUserNameCannotPoseAsTheNextValue() {
        ChatUser user = new ChatUser("1", "ann", "a\\forged", "*", "");

        assertThat(ChatKeyRules.read(user, Map.of("b_flags", "s"), "\\username\\b_flags"))
                .isEqualTo("\\a/forged\\s");
    }

    @Test
    void aModeTakesNoWordThatTheChannelWouldBeToldDifferently() {
        assertThat(ModeChange.parse(IrcLine.parse("MODE #a +k :a:b")))
                .containsExactly(new ModeChange(true, 'k', "a:b"));
        assertThatThrownBy(() -> ModeChange.parse(IrcLine.parse("MODE #a +k ::ab")))
                .isInstanceOf(IrcErrorException.class)
                .hasMessageContaining("colon");
    }
}
