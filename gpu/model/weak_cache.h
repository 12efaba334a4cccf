#pragma once

#include <map>
#include <memory>

namespace gridlens {

/// Keeps what was derived from an immutable shared object for as long as that object lives.
template <class Key, class Value>
class WeakCache {
public:
    template <class Make>
    Value& get(const std::shared_ptr<const Key>& key, Make make) {
        std::erase_if(entries_, [](const auto& entry) { return entry.first.expired(); });
        const auto found = entries_.find(key);
        return found != entries_.end() ? found->second : entries_.emplace(key, make()).first->second;
    }

private:
    std::map<std::weak_ptr<const Key>, Value, std::owner_less<>> entries_;
};

}  // namespace gridlens
