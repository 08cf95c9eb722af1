// The standard library at work: maps, sorting, streams and regular expressions.
#include <algorithm>
#include <cstdio>
#include <map>
#include <random>
#include <regex>
#include <sstream>
#include <unordered_map>

int main()
{
    std::mt19937 random(1);
    std::ostringstream text;
    for (int i = 0; i < 300000; i++) {
        for (unsigned length = 1 + random() % 5; length--;)
            text << char('a' + random() % 9);
        text << ' ';
    }
    std::map<std::string, int> counts;
    std::unordered_map<std::string, std::vector<int>> places;
    std::vector<std::string> words;
    std::istringstream in(text.str());
    for (std::string word; in >> word; words.push_back(word)) {
        counts[word]++;
        places[word].push_back(int(words.size()));
    }
    std::sort(words.begin(), words.end());
    const std::regex pattern("(a|b)+[c-e]?(f.|g)*");
    const auto matches =
        std::count_if(words.begin(), words.end(), [&](const std::string &word) { return regex_match(word, pattern); });
    std::printf("%zu %zu %ld\n", counts.size(), places.size(), long(matches));
}
