-- Gives the mailbox's epoch. KEYS: mailbox. ARGV: an epoch to propose, seconds to live.
local epoch = redis.call('HGET', KEYS[1], 'epoch')
if not epoch then
  epoch = ARGV[1]
  redis.call('HSET', KEYS[1], 'epoch', epoch, 'first', 1, 'last', 0, 'size', 0)
end
redis.call('EXPIRE', KEYS[1], ARGV[2])
return epoch
