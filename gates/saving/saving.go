// Package saving decides what a checkpoint commits and a push publishes, and what is left out as a secret, too
// large or a tool's output. The commands that save work and the completion gate both go by it, so they agree.
package saving

// CheckpointTrailer is the key of the trailer in the message of a checkpoint's commit.
const CheckpointTrailer = "Gm-Checkpoint"

// The rules whose waivers also change what is saved.
const (
	SecretRule  = "completion/secret"
	IgnoredRule = "completion/ignored"
)
