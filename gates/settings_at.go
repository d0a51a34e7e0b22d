package gates

import (
	"gitgm/gates/internal/config"
	"gitgm/gates/internal/policy"
	"gitgm/gitops"
)

// SettingsFile is the name of the settings' file, at the repository's root.
const SettingsFile = config.File

// SettingsAt returns the settings that a commit holds, or the defaults if it has none.
func SettingsAt(repo *gitops.Repo, commit gitops.OID) (*Config, error) {
	return policy.SettingsAt(repo, commit, ruleIDs())
}

// PlaceOfSetting names the line of a commit's settings that sets a key, as in ".gm.yml:3".
func PlaceOfSetting(repo *gitops.Repo, commit gitops.OID, key string) string {
	content, _ := repo.FilesAt(commit).Read(config.File) // without it, the file's name is the place
	return config.Place(content, key)
}
